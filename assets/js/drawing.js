// Lines and the views' marks, on any canvas.

import { font } from "./axes.js";
import { palette } from "./markers.js";
import { state } from "./state/store.js";

/** Size a canvas for the panel, clear it, and give its pen, which works in CSS pixels. */
export function blank(canvas, size) {
  const [width, height] = size.map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  if (pen.reset) pen.reset();
  else canvas.width = width;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = "round";
  return pen;
}

export function clipTo(pen, { left, top, width, height }) {
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
}

export function stroke(pen, count, x, y, colour, width, dashes = []) {
  const thick = state.presenting ? 1.2 * state.magnification : 1;
  pen.beginPath();
  for (let i = 0, down = false; i < count; i++) {
    const [px, py] = [x(i), y(i)];
    if (!Number.isNaN(px + py)) down ? pen.lineTo(px, py) : pen.moveTo(px, py);
    down = !Number.isNaN(px + py);
  }
  pen.strokeStyle = colour;
  pen.lineWidth = width * thick;
  pen.setLineDash(dashes.map((length) => length * thick));
  pen.stroke();
  pen.setLineDash([]);
}

export const strokePath = (pen, view, { x, y }, ...look) =>
  stroke(pen, x.length, (i) => view.px(x[i] ?? NaN), (i) => view.py(y[i] ?? NaN), ...look);

export function paintMark(pen, view, mark) {
  const colours = palette();
  const colour = colours[mark.colour ?? "accent"];
  pen.fillStyle = colour;
  if (mark.kind === "path" || mark.kind === "arrow") strokePath(pen, view, mark, colour, mark.width, mark.dashed ? [7, 5] : []);
  if (mark.kind === "arrow") {
    const [x0, x1] = mark.x.map((x) => view.px(x));
    const [y0, y1] = mark.y.map((y) => view.py(y));
    const angle = Math.atan2(y1 - y0, x1 - x0);
    pen.beginPath();
    pen.moveTo(x1, y1);
    const head = 13 * state.magnification;
    for (const side of [-0.4, 0.4]) pen.lineTo(x1 - head * Math.cos(angle + side), y1 - head * Math.sin(angle + side));
    pen.fill();
  } else if (mark.kind === "discs") {
    pen.globalAlpha = 0.35;
    mark.r.forEach((radius, i) => {
      pen.beginPath();
      pen.arc(view.px(mark.x[i]), view.py(mark.y[i]), radius * state.magnification, 0, 2 * Math.PI);
      pen.fill();
    });
    pen.globalAlpha = 1;
  } else if (mark.kind === "handle" || mark.kind === "label") {
    const [x, y] = [view.px(mark.x), view.py(mark.y)];
    Object.assign(pen, { strokeStyle: colours.paper, lineWidth: 4, font: font(14, 600), textAlign: "left", textBaseline: "bottom" });
    if (mark.kind === "handle") {
      const half = 7 * state.magnification;
      pen.strokeRect(x - half, y - half, 2 * half, 2 * half);
      pen.fillRect(x - half, y - half, 2 * half, 2 * half);
    } else {
      const left = Math.min(x + 11 * state.magnification, view.plot.left + view.plot.width - pen.measureText(mark.text).width - 4);
      const foot = y < view.plot.top - 60 ? y : Math.max(y - 8, view.plot.top + 20);
      pen.strokeText(mark.text, left, foot);
      pen.fillText(mark.text, left, foot);
    }
  }
}
