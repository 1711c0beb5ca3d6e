// @ts-check
// Builds the floor of the lift: a flat copy of the disc of the points, which appears under the cone or the bowl.
//
// The lift is the 3D figure that shows the kernel trick. Near the end of its animation (see phases.js), the curve in
// which the separating plane cuts the shape drops onto this floor, and there it is the decision boundary.

/** @import { CuttingPlane } from "../../transport/protocol" */
/** @import { LiftSubject } from "../lift-model.js" */
/** @import { Mesh } from "../model.js" */
/** @import { Parts } from "./disc.js" */
/** @import { LiftMap } from "./map.js" */
import { smoothRamp } from "../interpolation.js";
import { circle } from "../model.js";
import { halfDiscMesh, LOWER_HALF, levelVertices, pointDots, UPPER_HALF } from "./disc.js";
import { liftMap } from "./map.js";
import { CUT, DROPPED, END } from "./phases.js";

/** The floor's z. The shape's lowest point is at 0, and its rim at 1. */
export const FLOOR_HEIGHT = -0.3;

/**
 * Returns how far the floor is visible at a phase, from 0 to 1. It fades in after the cut, and out after the drop.
 * @param {number} phase
 */
export function floorVisibilityAt(phase) {
  const fadeIn = smoothRamp(phase, CUT, CUT + 0.4);
  const fadeOut = smoothRamp(phase, DROPPED + 0.3, END);
  return fadeIn * (1 - fadeOut);
}

/**
 * Returns the whole disc as one mesh, since a model has room for only four.
 * The grid of each half starts at the centre. So the joined grid runs from the upper rim in, and on to the lower rim.
 * @param {LiftSubject} subject
 * @param {LiftMap} map
 * @param {number} opacity
 * @returns {Mesh}
 */
function wholeDiscMesh(subject, map, opacity) {
  const upper = halfDiscMesh(subject, map, UPPER_HALF, opacity);
  const lower = halfDiscMesh(subject, map, LOWER_HALF, opacity);
  return {
    vertices: [...upper.vertices.toReversed(), ...lower.vertices],
    columns: upper.columns,
    f: [...upper.f.toReversed(), ...lower.f],
    opacity,
  };
}

/**
 * Returns the floor with its points and the names of its axes, and the curve of the cut on its way down to it.
 * @param {LiftSubject} subject
 * @param {CuttingPlane} cut
 * @param {number} opacity
 * @returns {Parts}
 */
export function floorParts(subject, cut, opacity) {
  const { lifted } = subject;
  const floorMap = liftMap(lifted, 0, FLOOR_HEIGHT);
  const rim = { vertices: circle(1, FLOOR_HEIGHT), colour: "muted", width: 1, opacity };

  // The curve drops by undoing the bend, towards a flat plane at the floor's height.
  const remainingBend = 1 - smoothRamp(subject.phase, CUT + 0.15, DROPPED);
  const droppingMap = liftMap(lifted, remainingBend, FLOOR_HEIGHT);
  const boundary = [UPPER_HALF, LOWER_HALF].map((half) => ({
    vertices: levelVertices(cut, 0, droppingMap, half),
    colour: "ink",
    width: 3,
    opacity,
  }));

  const axisLabelStyle = { awayFrom: floorMap(0, 0), colour: "muted", opacity };
  return {
    meshes: [wholeDiscMesh(subject, floorMap, 0.6 * opacity)],
    curves: [rim, ...boundary],
    dots: pointDots(subject, floorMap, { showsRoles: false, opacity }),
    labels: [
      { at: floorMap(0, 1), text: "x₁", ...axisLabelStyle },
      { at: floorMap(Math.PI / 2, 1), text: "x₂", ...axisLabelStyle },
    ],
  };
}
