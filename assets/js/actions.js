// What the buttons do. A button names its action in `data-action`, and an argument in `data-value`.

import { byId } from "./dom.js";
import { applyEdit, changePanel, clearPoints, select } from "./edits.js";
import { chooseFile, dropTestFile } from "./files.js";
import { goOn } from "./frames.js";
import { card, leaveLesson, openStep, turn } from "./lessons.js";
import { attempt, tell } from "./messages.js";
import { pane, play, stopPlaying } from "./pane.js";
import { ask } from "./server.js";
import { download, offerLink, savePanels, saveView, showRoom } from "./sharing.js";
import { panels } from "./stage.js";
import { amend, commit, config, redo, set, state, undo } from "./store.js";
import { zoom } from "./viewport.js";

const COMPARED = ["linear", "quadratic", "poly(degree=4, gamma=1, coef0=1)", "rbf(gamma=1)"];

function showView(view) {
  set({ sheet: null, scene: { ...state.scene, view } });
  if (view) byId("pane").scrollIntoView({ block: "start" }); // on a phone it is below the panels
}

function pinGhost({ index, frame }) {
  if (state.scene.panels[index].ghost) return changePanel(index, { ghost: null });
  const line = frame?.lines?.[1] ?? [];
  if (!line.length) return tell("There is no boundary in view to pin.");
  const count = Math.min(line.length / 2, config.limits.ghost);
  const along = ([low, high], offset) => {
    const digits = Math.min(Math.max(Math.ceil(Math.log10(4000 / (high - low))), 0), 100);
    const at = (share) => (Number.isNaN(share) ? null : Number((low + share * (high - low)).toFixed(digits)));
    return Array.from({ length: count }, (_, i) => at(line[2 * i + offset]));
  };
  changePanel(index, { ghost: { x: along(frame.window.x, 0), y: along(frame.window.y, 1) } });
}

function present() {
  set({ presenting: !state.presenting });
  if (state.presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

const ACTIONS = {
  class: (sign) => set({ sign: Number(sign), tool: state.tool === "spray" ? "spray" : "add" }),
  tool: (tool) => set({ tool }),
  clear: clearPoints,
  undo,
  redo,
  zoom: (factor) => zoom(Number(factor)),
  "fit-view": () => amend({ window: null }),
  select: (index) => select(Number(index)),
  edit: (edit, panel) => (stopPlaying(), applyEdit(JSON.parse(edit), panel.index)),

  compare: () => {
    const { C, ghost } = state.scene.panels[state.scene.active];
    commit({ panels: COMPARED.map((kernel) => ({ kernel, C, ghost })), active: 0 });
  },
  "add-panel": () => {
    const { panels: settings, active } = state.scene;
    if (settings.length < config.limits.panels) commit({ panels: [...settings, { ...settings[active], ghost: null }], active: settings.length });
  },
  "remove-panel": (_, panel) => commit({ panels: state.scene.panels.toSpliced(panel.index, 1), active: 0 }),
  ghost: (_, panel) => pinGhost(panel),
  "go-on": (_, panel) => goOn(panel),
  "show-3d": (_, panel) => showView(panel.frame?.origin ? "lift" : "surface"),

  view: showView,
  sheet: (name) => set({ sheet: state.sheet === name ? null : name }),
  "close-pane": () => (state.sheet ? set({ sheet: null }) : showView(null)),
  "close-menus": (except) => document.querySelectorAll("details[open]").forEach((menu) => menu !== except && (menu.open = false)),
  tell: (pair) => pane.tell(...pair.split("=")),
  play: (name) => play(name, false),
  animate: (name) => play(name, true),

  "open-file": chooseFile,
  "drop-test": dropTestFile,
  link: offerLink,
  room: showRoom,
  "save-scene": () => download("svm-scene.json", JSON.stringify(state.scene)),
  "save-csv": async () => download("svm-points.csv", await ask("csv", state.scene)),
  "save-script": async () => download("svm_panel.py", await ask("script", state.scene)),
  "save-panels": savePanels,
  "save-view": saveView,

  lesson: (name) => openStep(name, 1, false),
  step: (by) => turn(Number(by)),
  "own-data": () => openStep(state.lesson.name, state.lesson.step, !state.lesson.own),
  "leave-lesson": leaveLesson,
  answer: (answer) => card.tell("answer", answer),

  theme: (theme) => set({ theme }),
  notation: (notation) => set({ notation }),
  present,
};

export const act = (name, value, panel = panels[state.scene.active]) => attempt(() => ACTIONS[name](value, panel));

export function startActions() {
  addEventListener("pointerdown", ({ target }) => act("close-menus", target.closest("details")));
  addEventListener("focusin", ({ target }) => act("close-menus", target.closest?.("details")));
  addEventListener("click", ({ target }) => {
    const button = target.closest("[data-action]");
    if (!button) return;
    if (button.closest("details")) {
      button.closest("details").querySelector("summary").focus();
      act("close-menus");
    }
    act(button.dataset.action, button.dataset.value, panels[target.closest("[data-panel]")?.dataset.panel]);
  });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || set({ presenting: false }));
}
