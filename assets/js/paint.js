// Paints a panel: the last frame from the server, under the scene's present points.

import { font, paintNames, paintTicks } from "./axes.js";
import { FAINT_RING, palette, spritesOf, TEST } from "./markers.js";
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

function paintShade(pen, scratch, frame, place) {
  const [columns, rows] = [frame.columns, frame.shade.length / frame.columns];
  const image = new ImageData(columns, rows);
  const [pixels, table] = [new Uint32Array(image.data.buffer), shadeTable(frame.similarity)];
  for (let i = 0; i < pixels.length; i++) pixels[i] = table[frame.shade[i]];
  if (scratch.width !== columns || scratch.height !== rows) Object.assign(scratch, { width: columns, height: rows });
  scratch.getContext("2d").putImageData(image, 0, 0);
  // The grid's outer nodes lie on the window's edge, so half a cell is cut off all round.
  pen.drawImage(scratch, 0.5, 0.5, columns - 1, rows - 1, place.left, place.top, place.width, place.height);
}

function stroke(pen, count, x, y, colour, width, dashes = []) {
  const thick = state.presenting ? 1.7 : 1;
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

const strokePath = (pen, view, { x, y }, ...look) =>
  stroke(pen, x.length, (i) => view.px(x[i] ?? NaN), (i) => view.py(y[i] ?? NaN), ...look);

function paintLevels(pen, frame, place, { narrow, concealed }) {
  const draw = (line, ...look) =>
    stroke(pen, line.length / 2, (i) => place.left + line[2 * i] * place.width, (i) => place.top + (1 - line[2 * i + 1]) * place.height, ...look);
  const [below, boundary, above] = frame.lines;
  const { ink } = palette();
  for (const margin of concealed ? [] : [below, above]) draw(margin, ink, narrow ? 0.5 : 1, narrow ? [] : [6, 5]);
  draw(boundary, ink, narrow ? 1.1 : 2.2);
}

function paintMark(pen, view, mark) {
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
    for (const side of [-0.4, 0.4]) pen.lineTo(x1 - 13 * Math.cos(angle + side), y1 - 13 * Math.sin(angle + side));
    pen.fill();
  } else if (mark.kind === "discs") {
    pen.globalAlpha = 0.35;
    mark.r.forEach((radius, i) => {
      pen.beginPath();
      pen.arc(view.px(mark.x[i]), view.py(mark.y[i]), radius, 0, 2 * Math.PI);
      pen.fill();
    });
    pen.globalAlpha = 1;
  } else if (mark.kind === "handle" || mark.kind === "label") {
    const [x, y] = [view.px(mark.x), view.py(mark.y)];
    Object.assign(pen, { strokeStyle: colours.paper, lineWidth: 4, font: font(14, 600), textAlign: "left", textBaseline: "bottom" });
    if (mark.kind === "handle") {
      pen.strokeRect(x - 7, y - 7, 14, 14);
      pen.fillRect(x - 7, y - 7, 14, 14);
    } else {
      const left = Math.min(x + 11, view.plot.left + view.plot.width - pen.measureText(mark.text).width - 4);
      pen.strokeText(mark.text, left, y - 8);
      pen.fillText(mark.text, left, y - 8);
    }
  }
}

function markerRadius(count, plot, bump) {
  const room = Math.sqrt((plot.width * plot.height) / Math.max(count, 1));
  const radius = Math.min(Math.max(room / 9, 2), 5.5) * (state.presenting ? 1.3 : 1);
  // Markers give way to narrow islands, which they would otherwise cover.
  return Math.round(2 * Math.min(radius, Math.max(0.7 * (bump ?? Infinity), 1.5))) / 2;
}

/** Returns the counts drawn, the markers' radius, and the sprite for a dragged point, which is not stamped. */
function paintPoints(pen, view, frame, { narrow, concealed }) {
  const { points, test } = state.scene;
  const radius = markerRadius(points.x.length, view.plot, frame?.bump);
  const spriteOf = spritesOf(radius);
  const dragged = state.gesture?.point;
  const drawn = { points: points.x.length, support: 0, radius };
  const stamp = (set, i, sprite) => {
    const [x, y] = [view.px(set.x[i]) * devicePixelRatio, view.py(set.y[i]) * devicePixelRatio];
    pen.drawImage(sprite, Math.round(x) - sprite.width / 2, Math.round(y) - sprite.width / 2);
  };
  // Roles go by index, so they hold as long as no point before has been removed.
  const known = frame?.roles && !concealed && frame.count <= points.x.length ? frame.roles : [];
  pen.save();
  pen.resetTransform();
  test.label.forEach((sign, i) => stamp(test, i, spriteOf(sign, TEST)));
  points.label.forEach((sign, i) => {
    const role = known[i] ?? 0;
    const sprite = spriteOf(sign, narrow ? role | FAINT_RING : role);
    drawn.support += (role & 3) % 3 > 0;
    if (i === dragged) drawn.sprite = sprite;
    else stamp(points, i, sprite);
  });
  pen.restore();
  Object.assign(pen, { strokeStyle: palette().accent, lineWidth: 3 });
  for (const i of state.scene.selected.filter((index) => index !== dragged)) {
    pen.beginPath();
    pen.arc(view.px(points.x[i]), view.py(points.y[i]), 2.2 * radius + 4, 0, 2 * Math.PI);
    pen.stroke();
  }
  return drawn;
}

export function paint({ canvas, scratch, viewport: view, frame, index }) {
  const pen = canvas.getContext("2d", { alpha: false });
  const { plot } = view;
  const colours = palette();
  const mode = { narrow: (frame?.bump ?? Infinity) < 9, concealed: Boolean(state.lesson?.picking) };
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  Object.assign(pen, { fillStyle: colours.paper, lineJoin: "round" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  paintTicks(pen, view);
  pen.save();
  pen.beginPath();
  pen.rect(plot.left, plot.top, plot.width, plot.height);
  pen.clip();

  const place = frame?.shade && placeOf(frame, view);
  if (place) paintShade(pen, scratch, frame, place);
  if (frame?.origin) {
    const [x, y] = [view.px(0), view.py(0)];
    stroke(pen, 5, (i) => [x - 9, x + 9, NaN, x, x][i], (i) => [y, y, NaN, y - 9, y + 9][i], colours.ink, 1.2);
  }
  paintNames(pen, view, state.scene.axes);
  const { ghost } = state.scene.panels[index];
  if (ghost) strokePath(pen, view, ghost, colours.accent, 2.5, [2.5, 4]);
  if (place) paintLevels(pen, frame, place, mode);
  const onTop = (mark) => mark.kind === "handle" || mark.kind === "label";
  for (const mark of frame?.marks ?? []) if (!onTop(mark)) paintMark(pen, view, mark);
  const drawn = paintPoints(pen, view, frame, mode);
  for (const mark of frame?.marks ?? []) if (onTop(mark)) paintMark(pen, view, mark);
  pen.restore();
  return drawn;
}
