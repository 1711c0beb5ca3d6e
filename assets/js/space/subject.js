// @ts-check
// What a 3D figure takes from the scene: the lift's points, and the camera.

/** @import { Chart3D, Lift, Scene } from "../transport/protocol" */
/** @import { Camera } from "./camera.js" */
/** @import { LiftSubject } from "./lift.js" */
import { withColumns } from "../state/edits.js";
import { cameraAt } from "./camera.js";
import { liftCamera } from "./lift.js";

/** @param {Lift} block @param {Scene} scene @param {number} phase @returns {LiftSubject} */
export function liftSubject({ lifted, pair, camera }, { points, classes, panels, active, selected }, phase) {
  const isWhole = classes.length === 2 || pair[0] < 0;
  const sides = isWhole
    ? points
    : withColumns(points, (own) => own.filter((_, row) => pair.includes(points.target[row])));
  const { layers } = panels[active];
  return { kind: "lift", lifted, points: sides, pair, layers, followed: selected.at(-1), phase, camera };
}

/** The wish is an option, which comes from links too, and may hold anything.
 * @param {unknown} wish @param {Camera} now @param {LiftSubject | Chart3D} subject */
export function cameraFor(wish, now, subject) {
  if (Array.isArray(wish) && wish.length === 4 && wish.every((value) => typeof value === "number")) {
    return cameraAt(wish[0], wish[1], wish[2], wish[3]);
  }
  return subject.kind === "lift" ? liftCamera(String(wish), subject, now) : cameraAt(...subject.camera);
}
