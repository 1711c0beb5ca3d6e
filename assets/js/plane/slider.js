// @ts-check
// A slider for one number of a panel or of its kernel, with a text field in which the number can also be typed.
//
// The browser's slider moves between whole numbers, called "notches". A "scale" converts between a notch and the value
// that it stands for.

/** @import { LessonControl, SliderRange } from "../transport/protocol" */
import { element, setAttribute } from "../dom.js";
import { isBeingTyped, startTyping } from "../state/action-queue.js";
import { set } from "../state/store.js";
import { termAttributes } from "./terms.js";

/** @typedef {number | "inf"} SliderValue */

/**
 * @typedef {object} Scale
 * @property {(value: number) => number} toNotch its result may lie between two notches
 * @property {(notch: number) => number} toValue
 */

const NOTCHES_PER_DECADE = 20;
/** Keeps a rounding error in the notch of a range's upper end from adding another notch. */
const NOTCH_TOLERANCE = 1e-9;

/** @param {number} value */
const roundToTwoDigits = (value) => Number(value.toPrecision(2));

/** @type {Scale} */
const LOG_SCALE = {
  toNotch: (value) => NOTCHES_PER_DECADE * Math.log10(value),
  toValue: (notch) => roundToTwoDigits(10 ** (notch / NOTCHES_PER_DECADE)),
};

/**
 * Logarithmic on either side of 0. The notch 0 is the value 0, and the notches ±1 are the values ±0.1.
 * @type {Scale}
 */
const SIGNED_LOG_SCALE = {
  toNotch(value) {
    if (value === 0) return 0;
    const notchesFromZero = LOG_SCALE.toNotch(Math.abs(value)) + NOTCHES_PER_DECADE + 1;
    return Math.sign(value) * Math.max(notchesFromZero, 1);
  },
  toValue(notch) {
    if (notch === 0) return 0;
    const exponent = (Math.abs(notch) - 1) / NOTCHES_PER_DECADE - 1;
    return Math.sign(notch) * roundToTwoDigits(10 ** exponent);
  },
};

/** @type {Record<SliderRange["scale"], Scale>} */
const SCALES = {
  log: LOG_SCALE,
  weight: LOG_SCALE,
  signed: SIGNED_LOG_SCALE,
  share: { toNotch: (value) => 100 * value, toValue: (notch) => notch / 100 },
  integer: { toNotch: (value) => value, toValue: (notch) => notch },
};

/**
 * Returns a value as the text field shows it: to six digits, and with an exponent if it is very large or small.
 * @param {SliderValue} value
 */
function formatValue(value) {
  if (value === "inf") return "∞";
  const rounded = Number(value.toPrecision(6));
  const magnitude = Math.abs(rounded);
  const needsExponent = magnitude >= 1e6 || (magnitude > 0 && magnitude < 1e-4);
  const text = needsExponent ? rounded.toExponential().replace("e+", "e") : String(rounded);
  return text.replace(/^-/, "−");
}

/** Begins a gesture that lasts until the pointer is released. All changes in one gesture are one step to undo. */
function startGesture() {
  set({ gesture: {} });
  const listening = new AbortController();
  const endGesture = () => {
    listening.abort();
    set({ gesture: null });
  };
  addEventListener("pointerup", endGesture, { signal: listening.signal });
  addEventListener("pointercancel", endGesture, { signal: listening.signal });
}

export class Slider {
  #range;
  #scale;
  #firstNotch = 0;
  /** The notch of the range's upper end. A slider that can reach ∞ has one more after it. */
  #lastNotch = 0;
  /** @type {HTMLInputElement} */
  #track;
  /** @type {HTMLInputElement} */
  #field;

  /**
   * @param {SliderRange} range
   * @param {{ onSlide: (value: SliderValue) => void, onType: (text: string) => void }} handlers
   * @param {LessonControl} controlGroup the name by which a lesson shows or hides this slider
   */
  constructor(range, { onSlide, onType }, controlGroup) {
    const { symbol } = range;
    this.#range = range;
    this.#scale = SCALES[range.scale];
    this.#track = element("input", { type: "range", "aria-label": symbol });
    this.#field = element("input", {
      type: "text",
      autocomplete: "off",
      spellcheck: "false",
      "aria-label": `${symbol}, typed`,
    });
    const attributes = { class: "parameter", "data-symbol": symbol, "data-control": controlGroup };
    /** @type {HTMLElement} */
    this.node = element("div", attributes, element("span", termAttributes(), symbol), this.#track, this.#field);
    this.setRange(range, false);

    this.#track.addEventListener("pointerdown", startGesture);
    this.#track.addEventListener("input", () => {
      const value = this.#valueAt(this.#track.valueAsNumber);
      onSlide(value);
      this.show(value);
    });
    this.#field.addEventListener("input", () => startTyping(this.#field, onType));
  }

  /**
   * Labels the slider with a class's marker, in place of a text that holds the class's name and may be long.
   * @param {number} classIndex
   */
  showClassMarker(classIndex) {
    const attributes = { class: "chip", "data-target": classIndex, ...termAttributes("class weight") };
    const label = element("span", { ...attributes, title: this.#range.symbol }, "×");
    this.node.firstChild?.replaceWith(label);
  }

  /**
   * Sets the slider's two ends. Its scale stays as it is.
   * @param {SliderRange} range
   * @param {boolean} reachesInfinity
   */
  setRange(range, reachesInfinity) {
    this.#range = range;
    this.#lastNotch = Math.ceil(this.#scale.toNotch(range.high) - NOTCH_TOLERANCE);
    this.#firstNotch = Math.round(this.#scale.toNotch(range.low));
    if (range.scale === "share") this.#firstNotch = Math.max(this.#firstNotch, 1); // A share such as ν cannot be 0.
    setAttribute(this.#track, "min", this.#firstNotch);
    setAttribute(this.#track, "max", reachesInfinity ? this.#lastNotch + 1 : this.#lastNotch);
  }

  /**
   * Shows a value on the track, and in the field unless the user is typing there.
   * @param {SliderValue} value
   */
  show(value) {
    const text = formatValue(value);
    if (this.#field.value !== text && !isBeingTyped(this.#field)) this.#field.value = text;
    this.#field.style.setProperty("--letters", String(text.length));
    const notch = Math.max(this.#notchFor(value), this.#firstNotch);
    if (this.#track.valueAsNumber !== notch) this.#track.valueAsNumber = notch;
    setAttribute(this.#track, "aria-valuetext", text);
  }

  /**
   * @param {number} notch
   * @returns {SliderValue}
   */
  #valueAt(notch) {
    if (notch > this.#lastNotch) return "inf";
    return Math.min(this.#scale.toValue(notch), this.#range.high);
  }

  /** @param {SliderValue} value */
  #notchFor(value) {
    if (value === "inf") return this.#lastNotch + 1;
    if (value >= this.#range.high) return this.#lastNotch;
    return Math.round(this.#scale.toNotch(value));
  }
}
