// @ts-check
// Builds the disc that holds the points, with its level curves and markers, for the lift.
//
// The lift is the 3D figure in which that disc bends into a cone or a bowl. Each function here takes a map (see map.js)
// from the polar coordinates θ and ρ to the figure, so it serves for the flat disc and for the bent one alike. The disc
// is built in two halves, because on the cone each half goes once round and they end on top of each other.

/** @import { CuttingPlane } from "../../transport/protocol" */
/** @import { LiftSubject } from "../lift-model.js" */
/** @import { Curve, Dot, Label, Mesh } from "../model.js" */
/** @import { LiftMap } from "./map.js" */
import { MISCLASSIFIED } from "../../markers.js";
import { decodeBase64 } from "../../transport/base64.js";
import { evenSteps } from "../interpolation.js";
import { dotProduct } from "../vectors.js";
import { liftMap, polarAngle } from "./map.js";

/**
 * Some of what the lift's model shows.
 * @typedef {{ meshes: Mesh[], curves: Curve[], dots: Dot[], labels: Label[] }} Parts
 */

/** The half above the x₁ axis, where θ goes from 0 to π. */
export const UPPER_HALF = 0;
/** The half below the x₁ axis, where θ goes from π to 2π. */
export const LOWER_HALF = 1;

/** The values of ρ in a half's grid, from the centre to the rim. */
export const RHO_STEPS = evenSteps(17);
const THETA_STEPS = evenSteps(61);

/**
 * Returns the values of θ in a half's grid.
 * @param {number} half
 */
function thetasOfHalf(half) {
  return THETA_STEPS.map((fraction) => Math.PI * (half + fraction));
}

/**
 * Returns the mesh of one half of the disc. Each row of its grid is a half circle, and the first is at the centre.
 * It is coloured by the decision value f if the panel shows the layer "field", and is otherwise neutral.
 * @param {LiftSubject} subject
 * @param {LiftMap} map
 * @param {number} half
 * @param {number} opacity
 * @returns {Mesh & { f: number[] }}
 */
export function halfDiscMesh({ lifted, layers }, map, half, opacity) {
  const colouringCut = layers.includes("field") ? lifted.cut : null;
  // f is linear only on the finished shape, where f = ⟨normal, position⟩ + offset.
  const finishedMap = liftMap(lifted, 1);
  const thetas = thetasOfHalf(half);
  const vertices = [];
  const f = [];
  const rhoSteps = lifted.surface ? evenSteps(lifted.surface.rows) : RHO_STEPS;
  for (const rho of rhoSteps) {
    for (const theta of thetas) {
      vertices.push(map(theta, rho));
      const value = colouringCut ? dotProduct(colouringCut.normal, finishedMap(theta, rho)) + colouringCut.offset : 0;
      f.push(Number.isNaN(value) ? 0 : value); // A typed surface may have holes.
    }
  }
  return { vertices, columns: thetas.length, f, opacity };
}

/**
 * Returns the vertices along the rim of one half of the disc.
 * @param {LiftMap} map
 * @param {number} half
 */
export function rimVertices(map, half) {
  return thetasOfHalf(half).map((theta) => map(theta, 1));
}

/**
 * Returns the vertices of the curve on which the decision value is f, within one half of the disc.
 * @param {CuttingPlane} cut has these curves from Python, as pairs of θ and ρ in Base64
 * @param {number} f −1 or 1 for a margin, and 0 for the decision boundary
 * @param {LiftMap} map
 * @param {number} half
 */
export function levelVertices(cut, f, map, half) {
  const coordinates = new Float32Array(decodeBase64(cut.lines[f + 1][half]).buffer);
  const vertices = [];
  for (let index = 0; index < coordinates.length; index += 2) {
    vertices.push(map(coordinates[index], coordinates[index + 1]));
  }
  return vertices;
}

/**
 * Returns the bits of a point's role (see markers.js) that the panel's layers show.
 * @param {LiftSubject["layers"]} layers
 */
function visibleRoleBits(layers) {
  const supportBits = layers.includes("support") ? ~MISCLASSIFIED : 0;
  const errorBit = layers.includes("errors") ? MISCLASSIFIED : 0;
  return supportBits | errorBit;
}

/**
 * Returns the markers of the points, or none if the panel hides its points.
 * @param {LiftSubject} subject
 * @param {LiftMap} map
 * @param {{ showsRoles: boolean, opacity: number }} style Roles are the rings of support vectors and crosses of errors.
 * @returns {Dot[]}
 */
export function pointDots({ lifted, points, layers }, map, { showsRoles, opacity }) {
  if (!layers.includes("points")) return [];
  const roles = lifted.cut && showsRoles ? decodeBase64(lifted.cut.roles) : [];
  // Just after a point was added or removed, the roles are still those of the earlier fit.
  const hasRoles = roles.length === points.id.length;
  const visibleBits = visibleRoleBits(layers);
  const [centreX, centreY] = lifted.surface?.centre ?? [0, 0];
  const dots = points.id.map((id, row) => {
    const x = points.x[row] - centreX;
    const y = points.y[row] - centreY;
    return {
      id,
      at: map(polarAngle(x, y), Math.hypot(x, y) / lifted.radius, { row, count: points.id.length }),
      target: points.target[row],
      role: hasRoles ? roles[row] & visibleBits : 0,
      opacity,
    };
  });
  return dots.filter(({ at }) => !Number.isNaN(at[0])); // A typed map may be undefined at a point.
}
