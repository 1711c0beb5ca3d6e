// @ts-check
// Whether an answer still holds. Python says which parts of the scene it read (explorer/scene/watching.py).

/** @import { Scene } from "../transport/protocol" */
/** @typedef {(string | number)[][]} Reads */

/** @type {Reads} For an answer that has not come, or was a refusal. */
export const EVERYTHING = [[]];

/** @param {Scene} scene @param {(string | number)[]} path @returns {unknown} */
const partOf = (scene, path) => path.reduce((/** @type {any} */ part, name) => part?.[name], scene);

/** @param {Reads} reads @param {Scene} then @param {Scene} now */
export const stillHolds = (reads, then, now) =>
  then === now || reads.every((path) => partOf(then, path) === partOf(now, path));

/** Whether two lists hold the very same things. @param {unknown[] | undefined} a @param {unknown[] | undefined} b */
export const same = (a, b) => Boolean(a && b && a.length === b.length && a.every((item, i) => item === b[i]));
