// @ts-check
// Highlights the lines or the points that an explanation is about, on every plane, as a marker pen would. It highlights
// only what a plane shows, so it never gives away a hidden answer.

/** @import { Explanation } from "../transport/protocol" */
/** @import { Panel } from "./panel.js" */
import { element } from "../dom.js";
import { blank, clipTo, stroke, strokePath } from "../drawing.js";
import { ALPHA_AT_C, ALPHA_FREE, MISCLASSIFIED } from "../markers.js";
import { state } from "../state/store.js";
import { queryAll } from "../utilities/elements.js";
import { windowToBox } from "./boxes.js";
import { visibleMarks } from "./picture.js";
import { alphaState, isSupportVector, rolesForPoints } from "./point-roles.js";
import { panels } from "./stage.js";

/** @typedef {NonNullable<Explanation["mark"]>} SpotlightMark */

const COLOUR = "#ffd000";
const LINE_WIDTH = 14;
const POINT_RADIUS = 16;

/** @type {Partial<Record<SpotlightMark, (role: number) => boolean>>} */
const ROLE_TESTS = {
  support: isSupportVector,
  free: (role) => alphaState(role) === ALPHA_FREE,
  bounded: (role) => alphaState(role) === ALPHA_AT_C,
  errors: (role) => (role & MISCLASSIFIED) !== 0,
};

/**
 * Returns the positions of the points to highlight on a panel.
 * @param {Panel} panel
 * @param {SpotlightMark} mark
 * @param {number} classIndex
 */
function pointsToHighlight({ frame, settings, hiddenLayers }, mark, classIndex) {
  const points = mark === "test" ? state.scene.test : state.scene.points;
  const marks = visibleMarks(frame?.picture ?? [], settings.layers, hiddenLayers);
  const roleMarks = marks.filter((candidate) => candidate.kind === "roles");
  const roles = rolesForPoints(state.scene.points.id, frame, roleMarks);
  const isHighlighted = (/** @type {number} */ row) => {
    if (mark === "test") return settings.layers.includes("test");
    if (mark === "class") return points.target[row] === classIndex;
    return ROLE_TESTS[mark]?.(roles[row]);
  };
  return points.x.map((x, row) => [x, points.y[row]]).filter((_, row) => isHighlighted(row));
}

/**
 * Paints over the lines of the layer that has the mark's name, if there is one.
 * @param {CanvasRenderingContext2D} pen
 * @param {Panel} panel
 * @param {SpotlightMark} mark
 */
function paintLines(pen, { frame, settings, hiddenLayers, viewport }, mark) {
  if (mark === "ghost" && settings.ghost) strokePath(pen, viewport, settings.ghost, COLOUR, LINE_WIDTH);
  if (!frame) return;
  const box = windowToBox(frame.question.canvas.window, viewport);
  const layers = frame.picture.filter((layer) => layer.name === mark);
  for (const line of visibleMarks(layers, settings.layers, hiddenLayers)) {
    if (line.kind === "path") strokePath(pen, viewport, line, COLOUR, LINE_WIDTH);
    if (line.kind !== "contour") continue;
    const xAt = (/** @type {number} */ i) => box.left + line.vertices[2 * i] * box.width;
    const yAt = (/** @type {number} */ i) => box.top + (1 - line.vertices[2 * i + 1]) * box.height;
    stroke(pen, line.vertices.length / 2, xAt, yAt, COLOUR, LINE_WIDTH, []);
  }
}

export function hideSpotlight() {
  for (const canvas of queryAll(".spotlight")) canvas.remove();
}

/**
 * @param {SpotlightMark} mark
 * @param {number} classIndex the class to highlight, if the mark is "class"
 */
export function showSpotlight(mark, classIndex) {
  for (const panel of panels.filter(({ isLaidOut, settings }) => isLaidOut && settings)) {
    const canvas = element("canvas", { class: "layer spotlight" });
    const pen = blank(canvas, panel.size);
    clipTo(pen, panel.viewport.plot);
    paintLines(pen, panel, mark);
    pen.fillStyle = COLOUR;
    for (const [x, y] of pointsToHighlight(panel, mark, classIndex)) {
      pen.beginPath();
      pen.arc(panel.viewport.px(x), panel.viewport.py(y), POINT_RADIUS, 0, 2 * Math.PI);
      pen.fill();
    }
    panel.painter.lines.before(canvas); // It lies above the shading, and under the lines and the points.
  }
}
