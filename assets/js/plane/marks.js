// @ts-check
// Paints the marks of layers and views, and the grid.

/** @import { Mark, Polygon, Tags } from "../transport/protocol" */
/** @import { Viewport } from "../viewport.js" */
import { font, ticksOf } from "../axes.js";
import { paintMark, strokePath } from "../drawing.js";
import { palette } from "../markers.js";
import { state } from "../state/store.js";

const ARROWHEAD = 13; // pixels

/** Words and grips go above the points. @param {Mark} mark */
export const isOnTop = ({ kind }) => kind === "handle" || kind === "label" || kind === "tags";

/** @param {CanvasRenderingContext2D} pen @param {Viewport} view @param {Polygon} polygon */
function paintPolygon(pen, view, { x, y, colour, filled }) {
  const closed = { x: [...x, x[0]], y: [...y, y[0]] };
  strokePath(pen, view, closed, palette()[colour], filled ? 1.8 : 1, filled ? [] : [3, 3]);
  if (!filled) return;
  Object.assign(pen, { fillStyle: palette()[colour], globalAlpha: 0.2 });
  pen.fill();
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {Viewport} view @param {Tags["tags"]} tags
 * @param {string} type @param {string} colour */
function paintTags(pen, view, tags, type, colour) {
  Object.assign(pen, { font: type, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { strokeStyle: palette().paper, fillStyle: palette()[colour], lineWidth: 3 });
  for (const [x, y, right, up, text] of tags) {
    pen.strokeText(text, view.px(x) + right, view.py(y) - up);
    pen.fillText(text, view.px(x) + right, view.py(y) - up);
  }
}

/** So that no boundary strikes a caption through.
 * @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {string} text */
function paintBacking(pen, x, y, text) {
  Object.assign(pen, { font: font(14, 600), fillStyle: palette().paper, globalAlpha: 0.8 });
  const [width, height] = [pen.measureText(text).width + 6, 17 * state.magnification];
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, 4);
  pen.fill();
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {Viewport} view @param {Mark} mark */
export function paint(pen, view, mark) {
  if (mark.kind === "polygon") return paintPolygon(pen, view, mark);
  if (mark.kind === "tags")
    return paintTags(pen, view, mark.tags, font(12, mark.colour === "ink" ? 400 : 600), mark.colour);
  if (mark.kind === "label" && mark.offset) {
    paintBacking(pen, view.px(mark.x) + mark.offset[0], view.py(mark.y) - mark.offset[1], mark.text);
    return paintTags(pen, view, [[mark.x, mark.y, ...mark.offset, mark.text]], font(14, 600), mark.colour);
  }
  if (mark.kind !== "arrow") return paintMark(pen, view, mark);
  // A head on a shorter arrow would make a small force look larger than it is.
  const [[x0, x1], [y0, y1]] = [mark.x.map((x) => view.px(x)), mark.y.map((y) => view.py(y))];
  paintMark(
    pen,
    view,
    Math.hypot(x1 - x0, y1 - y0) < ARROWHEAD * state.magnification ? { ...mark, kind: "path" } : mark,
  );
}

/** A line through each tick. @param {CanvasRenderingContext2D} pen @param {Viewport} view */
export function paintGrid(pen, view) {
  const [{ left, top, width, height }, ticks] = [view.plot, ticksOf(pen, view)];
  Object.assign(pen, { fillStyle: palette().muted, globalAlpha: 0.25 });
  for (const { value } of ticks.x) pen.fillRect(Math.round(view.px(value)), top, 1, height);
  for (const { value } of ticks.y) pen.fillRect(left, Math.round(view.py(value)), width, 1);
  pen.globalAlpha = 1;
}
