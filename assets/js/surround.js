// Keeps the bar, the legend and the page's mode in step with the state.

import { byId, element, setAttribute, setText } from "./dom.js";
import { AT_C, FREE, showSprite, spritesOf, TEST, WRONG, ZERO } from "./markers.js";
import { canRedo, canUndo, config, openView, same, state, subscribe } from "./store.js";

const HINTS = {
  add: matchMedia("(pointer: coarse)").matches
    ? "Tap to add a point of the chosen class, drag to move."
    : "Click to add a point, shift-click for the other class, drag to move.",
  spray: "Hold and move to spray points; with Shift, of the other class.",
  flip: "Click a point to flip its label.",
  erase: "Click or sweep over points to erase them.",
};

function legend() {
  const { classes, test, panels } = state.scene;
  const marker = (sign, role) => {
    const canvas = element("canvas");
    showSprite(canvas, spritesOf(4.5)(sign, role));
    return canvas;
  };
  const line = (kind) => element("i", { class: kind });
  const entries = [
    [marker(-1, ZERO), classes[0]],
    [marker(1, ZERO), classes[1]],
    [line("boundary"), "f = 0"],
    [line("margin"), "f = ±1"],
    [marker(-1, FREE + 32), "free support vector"],
    [marker(-1, AT_C + 56), "at C (ring size: α)"],
    [marker(-1, WRONG), "misclassified"],
    test.x.length && [marker(-1, TEST), "test point"],
    panels.some(({ ghost }) => ghost) && [line("ghost"), "pinned"],
  ];
  const items = entries.filter(Boolean).map(([symbol, name]) => element("span", {}, symbol, element("span", {}, name)));
  byId("legend").replaceChildren(element("p", { id: "hint" }, HINTS[state.tool]), ...items);
}

function update() {
  const { scene, lesson } = state;
  const view = openView();
  const root = document.documentElement;
  const modes = { theme: state.theme, tool: state.tool, presenting: state.presenting, lesson: Boolean(lesson), picking: Boolean(lesson?.picking) };
  modes.pane = view ? (config.views[view].wide ? "wide" : "open") : "closed";
  for (const [name, value] of Object.entries(modes)) setAttribute(root, `data-${name}`, value);
  setAttribute(root, "data-controls", lesson && state.presenting ? lesson.controls.join(" ") : "all");
  setText(byId("pane-title"), view ? config.views[view].title : "");
  setAttribute(byId("pane"), "data-view", view ?? "");

  const chosen = { class: state.sign, tool: state.tool, sheet: state.sheet, view, theme: state.theme, notation: state.notation, lesson: lesson?.name };
  const enabled = { undo: canUndo(), redo: canRedo(), "add-panel": scene.panels.length < config.limits.panels };
  for (const button of document.querySelectorAll("#bar [data-action]")) {
    const { action, value } = button.dataset;
    if (action in chosen) setAttribute(button, "aria-pressed", String(chosen[action]) === value);
    if (action in enabled) button.disabled = !enabled[action];
    if (action === "class") {
      button.classList.add("chip");
      button.dataset.sign = value;
      button.replaceChildren(element("span", {}, scene.classes[value > 0 ? 1 : 0] || value));
      button.title = `Add points of this class (${value > 0 ? 2 : 1})`;
    }
  }
  legend();
}

export function startSurround() {
  let before = null;
  subscribe(() => {
    const { scene, theme, tool, sign, sheet, notation, presenting, lesson } = state;
    const ghosts = scene.panels.map(({ ghost }) => ghost);
    const now = [scene.classes, scene.view, scene.test, theme, tool, sign, sheet, notation, presenting, lesson, canUndo(), canRedo(), ...ghosts];
    if (!same(now, before)) update();
    before = now;
  });
}
