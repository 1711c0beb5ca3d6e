// @ts-check
// Maps the plane of the points into the lift, the 3D figure in which that plane bends into a cone or a bowl.
//
// A position in the plane is given in polar coordinates: the angle θ from 0 to 2π, and the distance ρ from the origin,
// as a fraction of the radius of a disc that holds all points. It ends up at the height ρ²:
//
//   bowl   (ρ·cos θ, ρ·sin θ, ρ²)           which is φ(x) = (x₁, x₂, x₁² + x₂²), scaled
//   cone   (−ρ²·cos 2θ, −ρ²·sin 2θ, ρ²)     which is φ(x) = (x₁², √2·x₁x₂, x₂²), turned upright and scaled
//
// On the cone the angle doubles, so the plane wraps round it twice, and x lands on −x. These end positions agree with
// explorer/views/feature_space/lift_geometry.py. The way there from the flat plane is only this file's.
// typed-surface.js has the map for a shape that the user has typed.

/** @import { LiftGeometry } from "../../transport/protocol" */
/** @import { Vector3 } from "../vectors.js" */
import { lerp } from "../interpolation.js";
import { typedMap } from "./typed-surface.js";

/**
 * A function that takes the polar coordinates θ and ρ to a position in the figure. For one of the scene's points, it is
 * also told that point's row and the number of points.
 * @typedef {(theta: number, rho: number, point?: { row: number, count: number }) => Vector3} LiftMap
 */

/** Halfway to the cone, the distance from the axis grows by this fraction for each radian of θ. */
const MAX_SPIRAL_GROWTH = 0.035;

/**
 * Returns the map for a plane that is partly bent into the bowl. Each position rises straight up.
 * @param {number} bend
 * @param {number} flatHeight
 * @returns {LiftMap}
 */
function bowlMap(bend, flatHeight) {
  return (theta, rho) => [rho * Math.cos(theta), rho * Math.sin(theta), lerp(flatHeight, rho ** 2, bend)];
}

/**
 * Returns the map for a plane that is partly bent into the cone.
 *
 * The plane is slit along the positive x₁ axis, and the negative x₁ axis keeps its direction. Angles from that axis
 * grow until they have doubled, so the two edges of the slit slide past each other.
 * @param {number} bend
 * @param {number} flatHeight
 * @returns {LiftMap}
 */
function coneMap(bend, flatHeight) {
  // On its way the surface is a spiral, so that the parts which overlap can be told apart.
  const spiralGrowth = MAX_SPIRAL_GROWTH * Math.sin(Math.PI * bend);
  return (theta, rho) => {
    const angleFromNegativeAxis = theta - Math.PI;
    const angle = angleFromNegativeAxis * (1 + bend);
    const distance = lerp(rho, rho ** 2, bend) * (1 + spiralGrowth * angleFromNegativeAxis);
    return [-distance * Math.cos(angle), -distance * Math.sin(angle), lerp(flatHeight, rho ** 2, bend)];
  };
}

/**
 * Returns the map from the plane into the figure, at some moment on the way from flat to bent.
 * @param {LiftGeometry} lifted
 * @param {number} bend from 0 for the flat plane to 1 for the finished shape
 * @param {number} [flatHeight] the z of the flat plane
 * @returns {LiftMap}
 */
export function liftMap({ shape, surface }, bend, flatHeight = 0) {
  if (surface) return typedMap(surface, bend, flatHeight);
  return shape === "bowl" ? bowlMap(bend, flatHeight) : coneMap(bend, flatHeight);
}

/**
 * Returns the polar angle θ of a position in the plane, from 0 to 2π.
 * @param {number} x
 * @param {number} y
 */
export function polarAngle(x, y) {
  return Math.atan2(-y, -x) + Math.PI;
}
