// @ts-check
// Builds the main body of the lift: the disc of the points as it bends into a cone or a bowl, with its axes, its
// points, and the plane that cuts it.
//
// The lift is the 3D figure that shows the kernel trick. phases.js names the phases of its animation, and map.js takes
// the polar coordinates θ and ρ into the figure. The disc has two halves, which on the cone end on top of each other.

/** @import { CuttingPlane } from "../../transport/protocol" */
/** @import { Camera } from "../camera.js" */
/** @import { LiftSubject } from "../lift-model.js" */
/** @import { Curve } from "../model.js" */
/** @import { Parts } from "./disc.js" */
/** @import { LiftMap } from "./map.js" */
import { viewAxes } from "../camera.js";
import { lerp, smoothRamp } from "../interpolation.js";
import { addScaled, dotProduct, norm, ORIGIN, subtract } from "../vectors.js";
import { cuttingPlane, edgeOnFraction } from "./cutting-plane.js";
import { halfDiscMesh, LOWER_HALF, levelVertices, pointDots, RHO_STEPS, rimVertices, UPPER_HALF } from "./disc.js";
import { liftMap, polarAngle } from "./map.js";
import { bendAt, CUT, WRAPPED } from "./phases.js";

const FLAT_DISC_OPACITY = 0.75;
const BENT_DISC_OPACITY = 0.6;
/** From this phase on, x and −x are so close that they share one label. */
const MEETING_PHASE = 0.9;

/**
 * Returns the halves of the disc that are drawn, each with its opacity.
 * On the cone the lower half fades out just before it meets the upper one, so that the surface is drawn only once.
 * @param {LiftSubject} subject
 */
function visibleHalves({ lifted, phase }) {
  const bend = bendAt(phase);
  const opacity = lerp(FLAT_DISC_OPACITY, BENT_DISC_OPACITY, bend);
  const lowerVisibility = lifted.shape === "cone" ? 1 - smoothRamp(bend, 0.9, 1) : 1;
  const halves = [{ half: UPPER_HALF, opacity }];
  if (lowerVisibility > 0) halves.push({ half: LOWER_HALF, opacity: opacity * lowerVisibility });
  return halves;
}

/**
 * Returns how far the curves of the cut have faded in, from 0 to 1. They come as the separating plane ends its slide.
 * @param {number} phase
 */
function cutVisibilityAt(phase) {
  return smoothRamp(phase, CUT - 0.35, CUT);
}

/**
 * Adds the axes and their names. The plane's axes fade out as it starts to bend, and the features' fade in at the end.
 * @param {Parts} parts
 * @param {LiftSubject} subject
 * @param {Camera} camera
 * @param {number} axesOpacity
 */
function addAxes(parts, { lifted, phase }, camera, axesOpacity) {
  const bend = bendAt(phase);
  const { towardsCamera } = viewAxes(camera);
  for (const [text, tip, isFeatureAxis] of lifted.axes) {
    const phaseVisibility = isFeatureAxis ? smoothRamp(bend, 0.8, 1) : 1 - smoothRamp(bend, 0, 0.3);
    const start = isFeatureAxis && lifted.surface ? lifted.surface.axes_origin : ORIGIN;
    const direction = subtract(tip, start);
    // An axis that points at the camera would shrink to a dot, so it fades.
    const cosineToCamera = Math.abs(dotProduct(towardsCamera, direction)) / norm(direction);
    const opacity = axesOpacity * phaseVisibility * (1 - smoothRamp(cosineToCamera, 0.95, 0.98));
    // The line has many vertices, because the painter decides at each one whether it is behind a surface.
    const vertices = RHO_STEPS.map((fraction) => addScaled(start, direction, fraction));
    parts.curves.push({ vertices, colour: "muted", width: 1, opacity });
    parts.labels.push({ at: tip, awayFrom: start, text, colour: "muted", opacity });
  }
}

/**
 * Returns the curve in which the plane of one level of f cuts one half of the shape.
 * It is solid for the decision boundary f = 0, and dashed for a margin.
 * @param {CuttingPlane} cut
 * @param {number} f
 * @param {LiftMap} map
 * @param {number} half
 * @param {number} opacity
 * @returns {Curve}
 */
function cutCurve(cut, f, map, half, opacity) {
  const isBoundary = f === 0;
  const vertices = levelVertices(cut, f, map, half);
  return { vertices, colour: "ink", width: isBoundary ? 3 : 1.4, dashed: !isBoundary, opacity };
}

/**
 * Adds the separating plane and the curves in which it and the margins cut the shape, once the plane is on its way in.
 * @param {Parts} parts
 * @param {LiftSubject} subject
 * @param {Camera} camera
 * @param {LiftMap} map
 */
function addCut(parts, subject, camera, map) {
  const { lifted, phase, layers } = subject;
  const { cut } = lifted;
  const arrival = smoothRamp(phase, WRAPPED, CUT - 0.1);
  if (!cut || arrival === 0 || !layers.includes("boundary")) return;

  const levels = layers.includes("margins") ? [-1, 0, 1] : [0];
  const plane = cuttingPlane(cut, camera, arrival, levels);
  parts.meshes.push(plane.mesh);
  parts.curves.push(...plane.curves);
  parts.labels.push(...plane.labels);

  // Edge-on, the curves would lie on the plane's own lines, so they fade.
  const opacity = cutVisibilityAt(phase) * (1 - edgeOnFraction(cut, camera));
  for (const { half } of visibleHalves(subject)) {
    for (const f of levels) parts.curves.push(cutCurve(cut, f, map, half, opacity));
  }
}

/**
 * Returns the row of the point that the user has selected, or else of the point that is farthest from the origin.
 * @param {LiftSubject} subject
 */
function rowOfExamplePoint({ points, examplePointId }) {
  if (examplePointId !== undefined && points.id.includes(examplePointId)) return points.id.indexOf(examplePointId);
  const distances = points.x.map((x, row) => Math.hypot(x, points.y[row]));
  return distances.indexOf(Math.max(...distances));
}

/**
 * Adds two rays from the origin, to an example point x and to −x. They show that the cone puts both in one place.
 * @param {Parts} parts
 * @param {LiftSubject} subject
 * @param {LiftMap} map
 */
function addOppositeRays(parts, subject, map) {
  const { lifted, points, phase } = subject;
  const row = rowOfExamplePoint(subject);
  const rho = Math.hypot(points.x[row], points.y[row]) / lifted.radius;
  const theta = polarAngle(points.x[row], points.y[row]);
  const oppositeTheta = (theta + Math.PI) % (2 * Math.PI);
  const opacity = 1 - smoothRamp(phase, WRAPPED + 0.05, WRAPPED + 0.4);

  for (const rayTheta of [theta, oppositeTheta]) {
    const vertices = RHO_STEPS.map((fraction) => map(rayTheta, fraction * rho));
    parts.curves.push({ vertices, colour: "accent", width: 2.5, opacity });
  }

  /**
   * @param {number} rayTheta
   * @param {string} text
   */
  function labelRay(rayTheta, text) {
    const tip = map(rayTheta, rho);
    const justBeyondTip = addScaled(tip, tip, 0.04);
    parts.labels.push({ at: justBeyondTip, awayFrom: ORIGIN, text, colour: "accent", fontSize: 19, opacity });
  }
  if (phase > MEETING_PHASE) {
    labelRay(theta, lifted.meeting);
  } else {
    labelRay(theta, "x");
    labelRay(oppositeTheta, "−x");
  }
}

/**
 * Returns the shape as it is at the subject's phase, with all that lies on it or cuts it.
 * @param {LiftSubject} subject
 * @param {Camera} camera
 * @param {number} axesOpacity
 * @returns {Parts}
 */
export function shapeParts(subject, camera, axesOpacity) {
  const { lifted, points, phase } = subject;
  const map = liftMap(lifted, bendAt(phase));
  // Support vectors and errors mean nothing until the cut is seen.
  const showsRoles = cutVisibilityAt(phase) > 0.5;
  /** @type {Parts} */
  const parts = { meshes: [], curves: [], labels: [], dots: pointDots(subject, map, { showsRoles, opacity: 1 }) };

  for (const { half, opacity } of visibleHalves(subject)) {
    parts.meshes.push(halfDiscMesh(subject, map, half, opacity));
    parts.curves.push({ vertices: rimVertices(map, half), colour: "muted", width: 1, opacity: 0.8 });
  }
  addAxes(parts, subject, camera, axesOpacity);
  addCut(parts, subject, camera, map);
  if (lifted.shape === "cone" && phase < CUT && points.id.length > 0) addOppositeRays(parts, subject, map);
  return parts;
}
