// The look of a point, drawn once into a small canvas and then stamped.

import { state } from "./state/store.js";

// A role is a byte from the server: the α-state, + WRONG if misclassified, + 8·(α in eight steps).
export const [ZERO, FREE, AT_C, LEFT_OUT] = [0, 1, 2, 3];
export const WRONG = 4;
export const TEST = 64;
export const FAINT_RING = 128;

const sprites = new Map();
const palettes = {};

export function palette() {
  const look = palettes[state.theme] ? null : getComputedStyle(document.documentElement);
  const names = ["paper", "ink", "muted", "line", "accent", "negative", "positive", "slack", "alpha", "font"];
  return (palettes[state.theme] ??= Object.fromEntries(names.map((name) => [name, look.getPropertyValue(`--${name}`)])));
}

function outline(pen, sign, radius) {
  pen.beginPath();
  if (sign < 0) return pen.arc(0, 0, radius, 0, 2 * Math.PI);
  const reach = 1.28 * radius; // a diamond of about the disc's area
  for (const [x, y] of [[0, -reach], [reach, 0], [0, reach], [-reach, 0]]) pen.lineTo(x, y);
  pen.closePath();
}

const ringRadius = (role, radius) => radius * (1.55 + (0.6 * ((role >> 3) & 7)) / 7);

function draw(pen, sign, role, radius) {
  const colours = palette();
  const own = sign < 0 ? colours.negative : colours.positive;
  const alphaState = role & 3;
  if (alphaState === FREE || alphaState === AT_C) {
    pen.globalAlpha = role & FAINT_RING ? 0.25 : 1;
    pen.strokeStyle = alphaState === FREE ? colours.ink : colours.muted;
    pen.lineWidth = alphaState === FREE ? Math.max(1.3, radius / 2.6) : Math.max(0.6, radius / 4.5);
    pen.setLineDash(alphaState === FREE ? [] : [radius / 2, radius / 2.6]);
    pen.beginPath();
    pen.arc(0, 0, ringRadius(role, radius), 0, 2 * Math.PI);
    pen.stroke();
    pen.setLineDash([]);
  }
  pen.globalAlpha = alphaState === LEFT_OUT ? 0.18 : role & TEST ? 0.75 : 1;
  if (role & WRONG) {
    const arm = 1.35 * radius; // behind the marker, which keeps its colour
    Object.assign(pen, { strokeStyle: colours.ink, lineWidth: radius / 2.4 });
    pen.stroke(new Path2D(`M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}`));
  }
  outline(pen, sign, role & TEST ? 0.65 * radius : radius);
  pen.fillStyle = own;
  pen.strokeStyle = role & TEST ? own : colours.paper;
  pen.lineWidth = role & TEST ? 1.1 : radius / 5;
  if (!(role & TEST)) pen.fill();
  pen.stroke();
}

/** The sprites for one radius, by sign and role. Each is square, at the screen's resolution. */
export function spritesOf(radius) {
  const key = `${state.theme} ${radius} ${devicePixelRatio}`;
  if (!sprites.has(key)) sprites.set(key, []);
  const made = sprites.get(key);
  return (sign, role) => {
    const index = 2 * role + (sign > 0);
    if (!made[index]) {
      const ringed = (role & 3) === FREE || (role & 3) === AT_C;
      const half = Math.ceil(((ringed ? ringRadius(role, radius) : 1.3 * radius) + radius / 4 + 0.5) * devicePixelRatio);
      const canvas = new OffscreenCanvas(2 * half, 2 * half);
      const pen = canvas.getContext("2d", { willReadFrequently: true });
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, half, half);
      draw(pen, sign, role, radius);
      made[index] = canvas.transferToImageBitmap();
    }
    return made[index];
  };
}

/** Show one sprite in a canvas element of its own. */
export function showSprite(canvas, sprite) {
  if (canvas.sprite === sprite) return;
  canvas.sprite = sprite;
  canvas.width = canvas.height = sprite.width;
  canvas.style.width = canvas.style.height = `${sprite.width / devicePixelRatio}px`;
  canvas.getContext("2d").drawImage(sprite, 0, 0);
}
