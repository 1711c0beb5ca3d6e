// A slider with a field for typing the value, for C and for each of the kernel's parameters.

import { element, setAttribute } from "./dom.js";
import { dismiss, tell } from "./messages.js";
import { set } from "./store.js";

const STEPS = 20; // per decade
const round = (value) => Number(value.toPrecision(2));
const decades = (value) => STEPS * Math.log10(value);

// Each scale maps a value to the slider's integer position and back.
const logarithmic = { to: decades, from: (place) => round(10 ** (place / STEPS)) };
const SCALES = {
  log: logarithmic,
  weight: logarithmic,
  integer: { to: (value) => value, from: (place) => place },
  // Logarithmic on either side of 0, starting at ±0.1.
  signed: {
    to: (value) => (value ? Math.sign(value) * Math.max(decades(Math.abs(value)) + STEPS + 1, 1) : 0),
    from: (place) => (place ? Math.sign(place) * round(10 ** ((Math.abs(place) - 1) / STEPS - 1)) : 0),
  },
};

function spelt(value) {
  if (typeof value !== "number") return value === "inf" ? "∞" : value;
  const short = Number(value.toPrecision(6));
  const isLong = short && (Math.abs(short) >= 1e6 || Math.abs(short) < 1e-4);
  return (isLong ? short.toExponential().replace("e+", "e") : String(short)).replace(/^-/, "−");
}

export class Slider {
  /** `endless` adds one position past the end, for ∞. `change` gets a number, "inf" or '"scale"'. */
  constructor({ symbol, low, high, scale, endless = false }, change) {
    this.scale = SCALES[scale];
    this.last = Math.round(this.scale.to(high));
    const ends = { min: Math.round(this.scale.to(low)), max: this.last + (endless ? 1 : 0) };
    this.track = element("input", { type: "range", "aria-label": symbol, ...ends });
    this.field = element("input", { type: "text", "aria-label": `${symbol}, typed`, autocomplete: "off", spellcheck: "false" });
    const control = endless ? "C" : "parameters";
    this.node = element("div", { class: "parameter", "data-symbol": symbol, "data-control": control }, element("span", {}, symbol), this.track, this.field);

    this.track.addEventListener("pointerdown", () => {
      set({ gesture: {} });
      const released = new AbortController();
      const release = () => (released.abort(), set({ gesture: null }));
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: released.signal });
    });
    this.track.addEventListener("input", () => {
      const place = this.track.valueAsNumber;
      const value = place > this.last ? "inf" : this.scale.from(place);
      this.show(value);
      change(value);
    });
    this.field.addEventListener("change", () => {
      const typed = this.field.value.trim().toLowerCase();
      const value = Number(typed.replace("−", "-").replace(/,(?=\d{3}\b)(?<!^-?0,)/g, "").replace(",", "."));
      const [wanted, allows] = {
        log: ["a positive number", (number) => number > 1e-100],
        weight: ["a number that is not negative, or the result is no kernel", (number) => number >= 0],
        integer: [`a whole number from ${low} to ${high}`, (number) => Number.isInteger(number) && number >= low && number <= high],
        signed: ["a number", () => true],
      }[scale];
      const before = this.value;
      dismiss("problem");
      this.value = null; // so that whatever the scene ends up with is written into the field
      if (endless && ["inf", "infinity", "∞"].includes(typed)) change("inf");
      else if (symbol === "γ" && typed === "scale") change('"scale"');
      else if (typed && Math.abs(value) < 1e100 && allows(value)) change(value);
      else {
        tell(`${symbol} must be ${wanted}${endless ? " or inf" : ""}; “${this.field.value}” is not.`, "problem");
        this.show(before);
      }
    });
  }

  show(value) {
    if (value === this.value) return;
    this.value = value;
    this.field.value = spelt(value);
    this.track.value = value === "inf" ? this.last + 1 : Math.min(Math.max(Math.round(this.scale.to(value)), this.track.min), this.last);
    setAttribute(this.track, "aria-valuetext", spelt(value));
  }
}
