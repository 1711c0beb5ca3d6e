// Paints a panel in layers: the shading, the lines, the points, and a view's labels and grips.

import { element } from "./dom.js";
import { blank, clipTo, paintMark, stroke, strokePath } from "./drawing.js";
import { palette } from "./markers.js";
import { PointLayer } from "./point-layer.js";
import { state } from "./store.js";

const SHADE_DEPTH = 0.42;
const tables = {};

const bytes = (text) => Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** Unpack a frame's arrays. */
export function unpacked(frame) {
  if (!frame.shade) return frame;
  const lines = frame.lines.map((line) => new Float32Array(bytes(line).buffer));
  return { ...frame, lines, shade: bytes(frame.shade), roles: bytes(frame.roles) };
}

function shadeTable(similarity) {
  const { paper, negative, positive, ink, accent } = palette();
  const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.trim().slice(at, at + 2), 16));
  return (tables[`${state.theme} ${similarity}`] ??= Uint32Array.from({ length: 256 }, (_, level) => {
    const [low, high] = similarity ? [ink, accent] : [negative, positive];
    const depth = (Math.abs(level - 128) / 127) * (similarity ? 0.7 : SHADE_DEPTH);
    const end = channels(level < 128 ? low : high);
    const [r, g, b] = channels(paper).map((base, n) => Math.round(base + depth * (end[n] - base)));
    return (255 << 24) | (b << 16) | (g << 8) | r;
  }));
}

/** Where the frame's window lies now: after a pan, the old picture moves along until the new one comes. */
function placeOf({ window }, view) {
  const [left, top] = [view.px(window.x[0]), view.py(window.y[1])];
  return { left, top, width: view.px(window.x[1]) - left, height: view.py(window.y[0]) - top };
}

const setBox = (node, { left, top, width, height }) => {
  const text = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  if (node.box !== text) node.style.cssText = node.box = text;
};

/** One pixel per node of the grid: the browser's compositor does the smoothing as it scales the canvas. */
function paintShade(canvas, frame, place, plot) {
  const [columns, rows] = [frame.columns, frame.shade.length / frame.columns];
  const [across, down] = [place.width / (columns - 1), place.height / (rows - 1)];
  // The outer nodes lie on the window's edge, so the canvas sticks out by half a cell all round.
  setBox(canvas, { left: place.left - plot.left - across / 2, top: place.top - plot.top - down / 2, width: columns * across, height: rows * down });
  const image = new ImageData(columns, rows);
  const [pixels, table] = [new Uint32Array(image.data.buffer), shadeTable(frame.similarity)];
  for (let i = 0; i < pixels.length; i++) pixels[i] = table[frame.shade[i]];
  if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
  canvas.getContext("2d", { alpha: false }).putImageData(image, 0, 0);
}

function paintLevels(pen, frame, place, { narrow, concealed }) {
  const draw = (line, ...look) =>
    stroke(pen, line.length / 2, (i) => place.left + line[2 * i] * place.width, (i) => place.top + (1 - line[2 * i + 1]) * place.height, ...look);
  const [below, boundary, above] = frame.lines;
  const { ink } = palette();
  for (const margin of concealed ? [] : [below, above]) draw(margin, ink, narrow ? 0.5 : 1, narrow ? [] : [6, 5]);
  draw(boundary, ink, narrow ? 1.1 : 2.2);
}

const isOnTop = (mark) => mark.kind === "handle" || mark.kind === "label";

export class Painter {
  /** `canvas` is the layer of the points, which also takes the input. */
  constructor(canvas) {
    [this.shade, this.lines, this.labels] = ["shade", "layer", "layer"].map((kind) => element("canvas", { class: kind }));
    this.plot = element("div", { class: "plot" }, this.shade);
    this.points = new PointLayer(canvas);
    this.nodes = [this.plot, this.lines, canvas, this.labels];
  }

  paint({ viewport: view, size, frame, index }) {
    const { plot } = view;
    const { ink, accent } = palette();
    const mode = { narrow: Boolean(frame?.narrow), concealed: Boolean(state.lesson?.picking) };
    const place = frame?.shade && placeOf(frame, view);
    const marks = frame?.marks ?? [];
    setBox(this.plot, plot);
    this.shade.hidden = !place;
    if (place) paintShade(this.shade, frame, place, plot);

    const pen = blank(this.lines, size);
    clipTo(pen, plot);
    if (frame?.origin) {
      const [x, y] = [view.px(0), view.py(0)];
      stroke(pen, 5, (i) => [x - 9, x + 9, NaN, x, x][i], (i) => [y, y, NaN, y - 9, y + 9][i], ink, 1.2);
    }
    const { ghost } = state.scene.panels[index];
    if (ghost) strokePath(pen, view, ghost, accent, 2.5, [2.5, 4]);
    if (place) paintLevels(pen, frame, place, mode);
    for (const mark of marks) if (!isOnTop(mark)) paintMark(pen, view, mark);

    this.labels.hidden = !marks.some(isOnTop);
    if (!this.labels.hidden) {
      const topPen = blank(this.labels, size);
      clipTo(topPen, plot);
      for (const mark of marks.filter(isOnTop)) paintMark(topPen, view, mark);
    }
    return this.points.paint(view, size, frame, mode);
  }
}
