// @ts-check
// What the pointer and the keys do to points, as edits on the scene of the moment.

/** @import { Edit, Scene } from "../transport/protocol" */
import { chosenClass, config, state } from "../state/store.js";

/** @typedef {[x: number, y: number]} Position */

/** @param {Scene} scene @param {number | undefined} id @returns {Position | undefined} */
export function positionOf({ points }, id) {
  const row = points.id.indexOf(id ?? -1);
  return row < 0 ? undefined : [points.x[row], points.y[row]];
}

/** @param {Scene} scene @param {number} target */
const nextClass = ({ task, classes }, target) => (task === "classify" ? (target + 1) % classes.length : target);

/** The class for a new point: the chosen one, or with Shift the next. @param {{ shiftKey: boolean }} event */
export const targetFor = ({ shiftKey }) => (shiftKey ? nextClass(state.scene, chosenClass()) : chosenClass());

/** @param {Position} position @param {number} target @returns {Edit} */
export const adding = ([x, y], target) => ({ kind: "add-point", x, y, target });

/** @param {Scene} scene @param {number[]} ids @returns {Edit[]} */
export const flipping = (scene, ids) =>
  ids.map((id) => ({
    kind: "set-target",
    id,
    target: nextClass(scene, scene.points.target[scene.points.id.indexOf(id)]),
  }));

/** @param {Scene} scene @param {number} id */
export const weightOf = ({ points }, id) => points.weight[points.id.indexOf(id)] ?? 1;

/** @param {number} id @param {number} weight @returns {Edit} */
export const weighing = (id, weight) => ({ kind: "set-weight", id, weight: Math.min(Math.max(weight, 1e-6), 1e6) });

/** A click toggles a point. The open view says how many stay selected; in a quiz, all do.
 * @param {Scene} scene @param {number} id @returns {Edit[]} */
export function selecting({ selected, view }, id, toggles = true) {
  const others = selected.filter((other) => other !== id);
  const most = state.lesson?.picking ? Infinity : (config.views[view ?? ""]?.selects ?? 1);
  return [{ kind: "select-points", ids: toggles && selected.includes(id) ? others : [...others, id].slice(-most) }];
}
