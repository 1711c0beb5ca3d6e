// @ts-check
// The lines over and under the stage: what the tool does, and what the marks mean.

/** @import { Tool } from "../state/store.js" */
/** @import { Layer } from "../transport/protocol" */
import { element, setText } from "../dom.js";
import { required } from "../elements.js";
import { AT_C, FREE, showSprite, TEST, WRONG, ZERO } from "../markers.js";
import { same } from "../state/reads.js";
import { state, subscribeAtRest } from "../state/store.js";
import { markersOf } from "./point-layer.js";

/** @type {Record<Tool, string>} */
const HINTS = {
  add: "Drag a point, and the boundary follows. Click to add one, or shift-click for the other class.",
  spray: "Hold and move to spray points; with Shift, of the other class.",
  flip: "Click a point to flip its label.",
  erase: "Click or sweep over points to erase them.",
};

/** @type {Record<Tool, string>} */
const TOUCH_HINTS = {
  add: "Drag a point, or tap to add one.",
  spray: "Hold and move to spray points.",
  flip: "Tap a point to flip its label.",
  erase: "Tap or sweep over points to erase them.",
};
const byTouch = matchMedia("(pointer: coarse), (max-width: 600px)");

/** @param {number} target @param {number} role */
function marker(target, role) {
  const canvas = element("canvas");
  showSprite(canvas, markersOf(4.5)(target, role));
  return canvas;
}

/** @param {string} kind */
const line = (kind) => element("i", { class: kind });

const showHint = () => setText(required("hint"), (byTouch.matches ? TOUCH_HINTS : HINTS)[state.tool]);

export function startLegend() {
  byTouch.addEventListener("change", showHint);
  /** @type {unknown[]} */
  let before = [];
  subscribeAtRest(() => {
    const { classes, test, panels } = state.scene;
    const drawn = new Set(panels.flatMap(({ layers, ghost }) => layers.filter((layer) => ghost || layer !== "ghost")));
    if (!test.id.length) drawn.delete("test");
    const now = [...classes, ...drawn, state.tool, state.theme];
    if (same(now, before)) return;
    before = now;
    /** @param {Layer} layer @param {HTMLElement} symbol @param {string} name */
    const entry = (layer, symbol, name) => (drawn.has(layer) ? [[symbol, name]] : []);
    const entries = [
      ...classes.map((name, target) => [marker(target, ZERO), name]),
      ...entry("boundary", line("boundary"), "f = 0"),
      ...entry("margins", line("margin"), "f = ±1"),
      ...entry("support", marker(0, FREE + 32), "free support vector"),
      ...entry("support", marker(0, AT_C + 56), "at C (ring size: α)"),
      ...entry("errors", marker(0, WRONG), "misclassified"),
      ...entry("slack", line("slack"), "slack"),
      ...entry("test", marker(0, TEST), "test point"),
      ...entry("ghost", line("ghost"), "pinned"),
    ];
    const items = entries.map(([symbol, name]) => element("span", {}, symbol, element("span", {}, name)));
    required("legend").replaceChildren(...items);
    showHint();
  });
}
