// @ts-check
// What the pointer and the keys do to points, as edits on the scene of the moment.

/** @import { Edit, Scene } from "../transport/protocol" */
import { config, state } from "../state/store.js";

/** @typedef {[x: number, y: number]} Position */

/** @param {Scene} scene @param {number | undefined} id @returns {Position | undefined} */
export function positionOf({ points }, id) {
  const row = points.id.indexOf(id ?? -1);
  return row < 0 ? undefined : [points.x[row], points.y[row]];
}

/** The class for a new point: the chosen one, or with Shift the other. @param {{ shiftKey: boolean }} event */
export const targetFor = ({ shiftKey }) => (shiftKey ? 1 - state.target : state.target);

/** @param {Position} position @param {number} target @returns {Edit} */
export const adding = ([x, y], target) => ({ kind: "add-point", x, y, target });

/** @param {Scene} scene @param {number[]} ids @returns {Edit[]} */
export const flipping = ({ points }, ids) =>
  ids.map((id) => ({ kind: "set-target", id, target: 1 - points.target[points.id.indexOf(id)] }));

/** A click toggles a point. The open view says how many stay selected; in a quiz, all do.
 * @param {Scene} scene @param {number} id @returns {Edit[]} */
export function selecting({ selected, view }, id, toggles = true) {
  const others = selected.filter((other) => other !== id);
  const most = state.lesson?.picking ? Infinity : (config.views[view ?? ""]?.selects ?? 1);
  return [{ kind: "select-points", ids: toggles && selected.includes(id) ? others : [...others, id].slice(-most) }];
}
