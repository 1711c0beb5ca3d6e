// @ts-check
// Maps the plane of the points onto the surface of a feature map that the user has typed.
//
// The page cannot compute such a map. Python sends the end positions of a polar grid and of the points
// (explorer/views/feature_space/typed_lift.py), and this file interpolates between them.

/** @import { TypedSurface } from "../../transport/protocol" */
/** @import { Vector3 } from "../vectors.js" */
/** @import { LiftMap } from "./map.js" */
import { decodeBase64 } from "../../transport/base64.js";
import { lerp } from "../interpolation.js";

/** @type {WeakMap<TypedSurface, { grid: Float32Array, points: Float32Array }>} */
const decodedSurfaces = new WeakMap();

/** @param {TypedSurface} surface */
function decode(surface) {
  const decoded = decodedSurfaces.get(surface) ?? {
    grid: new Float32Array(decodeBase64(surface.grid).buffer),
    points: new Float32Array(decodeBase64(surface.points).buffer),
  };
  decodedSurfaces.set(surface, decoded);
  return decoded;
}

/**
 * @param {Float32Array} positions
 * @param {number} index
 * @returns {Vector3}
 */
function positionAt(positions, index) {
  return [positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]];
}

/**
 * Returns the position at a fraction of the way from one to another. At either end the other is not used, since it may
 * be NaN.
 * @param {Vector3} from
 * @param {Vector3} to
 * @param {number} fraction
 * @returns {Vector3}
 */
function between(from, to, fraction) {
  if (fraction < 1e-9) return from;
  if (fraction > 1 - 1e-9) return to;
  return [lerp(from[0], to[0], fraction), lerp(from[1], to[1], fraction), lerp(from[2], to[2], fraction)];
}

/**
 * Returns the cell in which a fraction of an axis lies, and how far it lies into that cell.
 * @param {number} fraction
 * @param {number} nodeCount
 */
function locate(fraction, nodeCount) {
  const place = Math.min(Math.max(fraction, 0), 1) * (nodeCount - 1);
  const cell = Math.min(Math.floor(place), nodeCount - 2);
  return [cell, place - cell];
}

/**
 * Returns the map for a plane that is partly bent into the surface. Each position moves along a straight line.
 * @param {TypedSurface} surface
 * @param {number} bend
 * @param {number} flatHeight
 * @returns {LiftMap}
 */
export function typedMap(surface, bend, flatHeight) {
  const { grid, points } = decode(surface);
  const columns = grid.length / 3 / surface.rows;

  /**
   * @param {number} theta
   * @param {number} rho
   */
  function onSurface(theta, rho) {
    const [row, intoRow] = locate(rho, surface.rows);
    const [column, intoColumn] = locate(theta / (2 * Math.PI), columns);
    const [inner, outer] = [row, row + 1].map((gridRow) => {
      const index = gridRow * columns + column;
      return between(positionAt(grid, index), positionAt(grid, index + 1), intoColumn);
    });
    return between(inner, outer, intoRow);
  }

  return (theta, rho, point) => {
    // Just after a point was added or removed, the positions are still those of the earlier points.
    const hasExactPosition = point !== undefined && 3 * point.count === points.length;
    const end = hasExactPosition ? positionAt(points, point.row) : onSurface(theta, rho);
    return between([rho * Math.cos(theta), rho * Math.sin(theta), flatHeight], end, bend);
  };
}
