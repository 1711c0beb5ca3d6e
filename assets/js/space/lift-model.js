// @ts-check
// Builds the model (see model.js) of the lift at any moment of its animation, and chooses its camera.
//
// The lift is the 3D figure that shows the kernel trick. The plane of the points bends into a cone or a bowl, a flat
// plane cuts that shape between the classes, and the curve of the cut drops back down as the decision boundary.
// lift/phases.js names these phases, and lift/map.js has the geometry. Python fits the SVM and finds the cut.

/** @import { Layer, LiftGeometry, Points } from "../transport/protocol" */
/** @import { Camera } from "./camera.js" */
/** @import { Model } from "./model.js" */
import { cameraAt, nearestEquivalentAngle } from "./camera.js";
import { lerp } from "./interpolation.js";
import { FLOOR_HEIGHT, floorParts, floorVisibilityAt } from "./lift/floor.js";
import { bendAt, CUT, DROPPED, FLAT, WRAPPED } from "./lift/phases.js";
import { shapeParts } from "./lift/shape.js";
import { circle } from "./model.js";
import { ORIGIN } from "./vectors.js";

/**
 * All that the lift shows at one moment.
 * @typedef {object} LiftSubject
 * @property {"lift"} kind
 * @property {LiftGeometry} lifted Python's part: the shape, its axes, the captions, and the cut if there is one
 * @property {Points} points
 * @property {number[]} pair the two classes that the plane separates
 * @property {Layer[]} layers the layers that the 2D panel shows. The lift shows the same.
 * @property {number | undefined} examplePointId the ID of the point x that is shown to meet −x on the cone, if one is
 * selected
 * @property {number} phase how far the animation is
 * @property {[azimuth: number, elevation: number]} camera the oblique view of the finished shape
 */

/** The oblique view of the flat plane is from this far above, in radians. */
const FLAT_PLANE_ELEVATION = 1;
/** From higher up than this, in radians, the shape would cover the floor. */
const MAX_ELEVATION_TO_SEE_FLOOR = 1;

/**
 * Returns the camera for one of the lift's named views.
 * @param {string} preset "above", "edge" to see the separating plane edge-on, and anything else for the oblique view
 * @param {LiftSubject} subject
 * @param {Camera} currentCamera
 */
export function liftCamera(preset, subject, currentCamera) {
  const zoom = 1;
  const noPerspective = 0;
  if (preset === "above") return cameraAt(0, Math.PI / 2, zoom, noPerspective);
  if (preset === "edge") {
    // The camera is level, and looks at right angles to the plane's normal. Of the two such sides it takes the nearer.
    const { cut } = subject.lifted;
    const azimuthOfNormal = cut ? Math.atan2(cut.normal[1], cut.normal[0]) : 0;
    const azimuth = nearestEquivalentAngle(azimuthOfNormal, currentCamera.azimuth, Math.PI);
    return cameraAt(azimuth, 0, zoom, noPerspective);
  }
  // The oblique camera comes down and round while the plane bends.
  const bend = bendAt(subject.phase);
  const [azimuth, elevation] = subject.camera;
  return cameraAt(lerp(0, azimuth, bend), lerp(FLAT_PLANE_ELEVATION, elevation, bend));
}

/**
 * Returns the caption for the present moment. Python gives one for each of the phases from `FLAT` to `DROPPED`.
 * @param {LiftSubject} subject
 * @param {number} floorVisibility
 */
function caption({ lifted, phase, layers }, floorVisibility) {
  if (phase === FLAT) return lifted.captions[FLAT];
  const showsCut = phase > WRAPPED + 0.3 && layers.includes("boundary");
  if (!showsCut) return lifted.captions[WRAPPED];
  if (floorVisibility > 0.3) return lifted.captions[DROPPED];
  return lifted.captions[CUT];
}

/**
 * Returns the positions that must fit on the canvas. They are two circles, so the figure keeps its size as it turns.
 * The upper one is just outside the rim, and rises with it. The lower one grows from the shape's tip to the floor.
 * @param {number} bend
 * @param {number} floorVisibility
 * @param {number} bottomRadius of the finished shape
 */
function outline(bend, floorVisibility, bottomRadius) {
  const upperCircle = circle(lerp(1.2, 1.06, bend), bend * 1.02);
  const lowerCircle = circle(lerp(bottomRadius, 1, floorVisibility), lerp(-0.04, FLOOR_HEIGHT, floorVisibility));
  return [...upperCircle, ...lowerCircle];
}

/**
 * Returns the model of the lift. It depends on the camera, because parts fade or move where they would be in the way.
 * @param {LiftSubject} subject
 * @param {Camera} camera
 * @returns {Model}
 */
export function liftModel(subject, camera) {
  const { lifted, phase, layers } = subject;
  const visibleCut = layers.includes("boundary") ? lifted.cut : null;
  const floorVisibility = visibleCut ? floorVisibilityAt(phase) : 0;

  const groups = [];
  const wouldCoverFloor = floorVisibility > 0.5 && camera.elevation > MAX_ELEVATION_TO_SEE_FLOOR;
  const shapeAxesOpacity = 1 - floorVisibility; // The floor has axes of its own.
  if (!wouldCoverFloor) groups.push(shapeParts(subject, camera, shapeAxesOpacity));
  if (visibleCut && floorVisibility > 0) groups.push(floorParts(subject, visibleCut, floorVisibility));

  return {
    meshes: groups.flatMap((parts) => parts.meshes),
    curves: groups.flatMap((parts) => parts.curves),
    dots: groups.flatMap((parts) => parts.dots),
    labels: groups.flatMap((parts) => parts.labels),
    outline: outline(bendAt(phase), floorVisibility, lifted.surface ? 1 : 0.1),
    sideMargin: 22,
    zoomCentre: ORIGIN,
    pair: subject.pair,
    caption: caption(subject, floorVisibility),
  };
}
