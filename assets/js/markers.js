// @ts-check
// The look of a point, drawn once into a small canvas and then stamped.

import { config, state } from "./state/store.js";

// A role is a byte from the server: the α-state, + WRONG if misclassified, + 8·(α in eight steps).
export const [ZERO, FREE, AT_C, LEFT_OUT] = [0, 1, 2, 3];
export const WRONG = 4;
export const TEST = 64;
export const FAINT_RING = 128;

const REACH = 1.5; // of the most pointed shape, in radii
const GRADES = 4; // sizes for each doubling of a weight
const [LIGHTEST, HEAVIEST] = [-2.5 * GRADES, 4 * GRADES];
const COLOURS = ["paper", "ink", "muted", "line", "accent", "slack", "alpha", "font"];

/** @type {Map<string, ImageBitmap[]>} */
const sprites = new Map();
/** @type {Record<string, Record<string, string>>} */
const palettes = {};
/** @type {WeakMap<HTMLCanvasElement, ImageBitmap>} */
const shown = new WeakMap();

export function palette() {
  if (!palettes[state.theme]) {
    const look = getComputedStyle(document.documentElement);
    const entries = [...COLOURS, ...config.tints].map((name) => [name, look.getPropertyValue(`--${name}`)]);
    palettes[state.theme] = Object.fromEntries(entries);
  }
  return palettes[state.theme];
}

/** @param {number} target a class's index, or −1 for all the rest */
export const colourOf = (target) => palette()[config.tints.at(target) ?? "muted"];

/** @param {number} weight */
const gradeOf = (weight) => Math.min(Math.max(Math.round(GRADES * Math.log2(weight)), LIGHTEST), HEAVIEST);

/** A marker's area follows its weight, as far as it can be seen and hides little. @param {number} weight */
export const sizeOf = (weight) => (weight === 1 ? 1 : 2 ** (gradeOf(weight) / GRADES / 2));

/** @param {number} role */
const hasRing = (role) => (role & 3) === FREE || (role & 3) === AT_C;

/** @param {number} role @param {number} radius @param {number} size */
const ringRadius = (role, radius, size) => radius * (1.3 * size + 0.25 + (0.6 * ((role >> 3) & 7)) / 7);

/** @param {OffscreenCanvasRenderingContext2D} pen @param {number} role @param {number} radius @param {number} size */
function drawRing(pen, role, radius, size) {
  const isFree = (role & 3) === FREE;
  pen.globalAlpha = role & FAINT_RING ? 0.25 : 1;
  pen.strokeStyle = isFree ? palette().ink : palette().muted;
  pen.lineWidth = isFree ? Math.max(1.3, radius / 2.6) : Math.max(0.6, radius / 4.5);
  pen.setLineDash(isFree ? [] : [radius / 2, radius / 2.6]);
  pen.beginPath();
  pen.arc(0, 0, ringRadius(role, radius, size), 0, 2 * Math.PI);
  pen.stroke();
  pen.setLineDash([]);
}

/** @param {OffscreenCanvasRenderingContext2D} pen @param {number} target @param {number} role
 * @param {number} radius @param {number} size */
function drawMarker(pen, target, role, radius, size) {
  const [{ ink, paper }, own, corners, isTest] = [palette(), colourOf(target), config.shapes[target], role & TEST];
  pen.globalAlpha = (role & 3) === LEFT_OUT ? 0.18 : isTest ? 0.75 : 1;
  if (role & WRONG) {
    const arm = 1.35 * radius * size; // behind the marker, which keeps its colour
    Object.assign(pen, { strokeStyle: ink, lineWidth: radius / 2.4 });
    pen.stroke(new Path2D(`M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}`));
  }
  const unit = radius * size * (isTest ? 0.65 : 1);
  pen.beginPath();
  if (!corners.length) pen.arc(0, 0, unit, 0, 2 * Math.PI);
  for (const [x, y] of corners) pen.lineTo(unit * x, unit * y);
  pen.closePath();
  Object.assign(pen, { fillStyle: own, strokeStyle: isTest ? own : paper, lineWidth: isTest ? 1.1 : radius / 5 });
  if (!isTest) pen.fill();
  pen.stroke();
}

/** @param {number} target @param {number} role @param {number} radius @param {number} size */
function spriteOf(target, role, radius, size) {
  const reach = Math.max(
    hasRing(role) ? ringRadius(role, radius, size) : 0,
    (target > 1 ? REACH : 1.35) * radius * size,
  );
  const half = Math.ceil((reach + radius / 4 + 0.5) * devicePixelRatio);
  const canvas = new OffscreenCanvas(2 * half, 2 * half);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, half, half);
  if (hasRing(role)) drawRing(pen, role, radius, size);
  drawMarker(pen, target, role, radius, size);
  return canvas.transferToImageBitmap();
}

/** The sprites for one radius. Each is square, at the screen's resolution. @param {number} radius
 * @returns {(target: number, role: number, weight?: number) => ImageBitmap} */
export function spritesOf(radius) {
  const key = `${state.theme} ${radius} ${devicePixelRatio}`;
  const made = sprites.get(key) ?? [];
  sprites.set(key, made);
  return (target, role, weight = 1) => {
    const grade = weight === 1 ? 0 : gradeOf(weight);
    const index = role + 256 * (target + config.shapes.length * (grade < 0 ? HEAVIEST - grade : grade));
    made[index] ??= spriteOf(target, role, radius, sizeOf(weight));
    return made[index];
  };
}

/** Show one sprite in a canvas element of its own. @param {HTMLCanvasElement} canvas @param {ImageBitmap} sprite */
export function showSprite(canvas, sprite) {
  if (shown.get(canvas) === sprite) return;
  shown.set(canvas, sprite);
  canvas.width = canvas.height = sprite.width;
  canvas.style.width = canvas.style.height = `${sprite.width / devicePixelRatio}px`;
  canvas.getContext("2d")?.drawImage(sprite, 0, 0);
}
