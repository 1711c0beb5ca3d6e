// Ticks, their labels and the axes' names.

import { palette } from "./markers.js";
import { state } from "./state/store.js";

export const font = (size, weight = 400) => `${weight} ${size * state.magnification}px ${palette().font}`;

/** Round values about `spacing` pixels apart, each with its label. */
function ticks([low, high], scale, spacing) {
  const decade = Math.floor(Math.log10(spacing / scale));
  const step = [1, 2, 5, 10].map((lead) => lead * 10 ** decade).find((size) => size * scale >= spacing);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.min(Math.floor(high / step) - first + 1, 60) }, (_, n) => {
    const value = Number(((first + n) * step).toPrecision(14));
    const label = value && (Math.abs(value) >= 1e7 || Math.abs(value) < 1e-4) ? value.toExponential() : String(value);
    return { value, label: label.replaceAll("-", "−").replace("e+", "e") };
  });
}

export function ticksOf(pen, view) {
  pen.font = font(12);
  const widest = Math.max(...ticks(view.window.x, view.sx, 50 * state.magnification).map(({ label }) => pen.measureText(label).width));
  return { x: ticks(view.window.x, view.sx, Math.max(50 * state.magnification, widest + 14)), y: ticks(view.window.y, view.sy, 50 * state.magnification), widest };
}

export function paintTicks(pen, view) {
  const { left, top, width, height } = view.plot;
  const colours = palette();
  const { x, y, widest } = ticksOf(pen, view);
  pen.fillStyle = colours.muted;
  pen.textAlign = "center";
  pen.textBaseline = "top";
  for (const { value, label } of x) {
    pen.fillRect(Math.round(view.px(value)), top + height, 1, 3);
    if (view.px(value) + widest / 2 < left + width + 4) pen.fillText(label, view.px(value), top + height + 5);
  }
  pen.textAlign = "right";
  pen.textBaseline = "middle";
  for (const { value, label } of y) {
    pen.fillRect(left - 3, Math.round(view.py(value)), 3, 1);
    if (view.py(value) > top + 4) pen.fillText(label, left - 5, view.py(value), left - 6);
  }
  pen.strokeStyle = colours.line;
  pen.lineWidth = 1;
  pen.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
}

export function paintNames(pen, { plot }, names) {
  pen.font = font(13, 500);
  pen.fillStyle = palette().muted;
  pen.textAlign = "right";
  pen.textBaseline = "bottom";
  pen.fillText(names[0], plot.left + plot.width - 6, plot.top + plot.height - 4, plot.width - 30);
  pen.save();
  pen.translate(plot.left + 5, plot.top + 6);
  pen.textBaseline = "top";
  if (names[1].length > 3) pen.rotate(-Math.PI / 2);
  else pen.textAlign = "left";
  pen.fillText(names[1], 0, 0, plot.height - 30);
  pen.restore();
}
