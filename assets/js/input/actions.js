// @ts-check
// What the buttons do. A button names its action in `data-action`, and an argument in `data-value`.

/** @import { Panel } from "../plane/panel.js" */
/** @import { Tool } from "../state/store.js" */
/** @import { Action, Mode, Scene } from "../transport/protocol" */
/** @import { Use } from "./files.js" */
import { all, around } from "../elements.js";
import { offer, report, showMessage } from "../messages.js";
import { printNotes } from "../pane/notes.js";
import { play } from "../pane/player.js";
import { lessonCard, sidePane } from "../pane/side-pane.js";
import { tellStory } from "../pane/space.js";
import { goOn } from "../plane/frames.js";
import { panels } from "../plane/stage.js";
import { edit, react, setOption, showView, travel } from "../state/changes.js";
import { goTo, leaveWithOffer, turn } from "../state/lessons.js";
import { keep } from "../state/records.js";
import { chooseDisplay } from "../state/storage.js";
import { arrangement, config, openView, set, state } from "../state/store.js";
import { enqueue, inTurn } from "../state/turns.js";
import { ask } from "../transport/ask.js";
import { chooseFile, openFiles } from "./files.js";
import { chooseLabels, chooseLayers, toggleLayer } from "./layers.js";
import { selecting } from "./points.js";
import { download, offerLink, savePanels, saveScene, saveView, showRoom } from "./sharing.js";
import { zoom } from "./zoom.js";

/** Work on the scene as it is in its turn, without holding up what follows. @param {(scene: Scene) => unknown} work */
const aside = (work) => inTurn(() => void Promise.resolve(work(state.scene)).catch(report));

/** @param {Panel} panel */
function toggleGhost(panel) {
  const boundary = panel.boundary();
  edit((scene) => {
    const ghost = scene.panels[panel.index]?.ghost ? null : boundary;
    if (ghost?.x.length !== 0) return [{ kind: "set-ghost", panel: panel.index, ghost }];
    showMessage("There is no boundary in view to pin.");
    return [];
  });
}

/** @param {(now: string) => string | null} change */
const arrange = (change) => edit(() => [setOption(`stage-${openView()}`, change(arrangement()))]);

/** Going on from a number that has been typed checks it first. */
const hasGuess = () =>
  state.lesson?.asks &&
  all("#lesson .choices input").some((field) => /** @type {HTMLInputElement} */ (field).value.trim());

function forgetAnswers() {
  const { answers } = state;
  keep({ answers: undefined });
  offer("Your answers are forgotten.", "Bring them back", () => keep({ answers }));
}

const DRAFT = "svm-lesson.toml";
const draftAsToml = async () => (await ask("toml", { draft: state.draft ?? { title: "", steps: [] } })).text;

function present() {
  set({ presenting: !state.presenting });
  if (state.presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {number} target */
const chooseClass = (target) => set({ target, tool: state.tool === "spray" ? "spray" : "add" });

/** @type {Record<Action, (argument: string, panel: Panel) => void>} */
const ACTIONS = {
  task: (mode) =>
    inTurn(async () => react(await ask("task", { scene: state.scene, mode: /** @type {Mode} */ (mode) }))),
  class: (target) => Number(target) < state.scene.classes.length && chooseClass(Number(target)),
  "add-class": () =>
    inTurn(async () => {
      react(await ask("add-class", { scene: state.scene }));
      chooseClass(state.scene.classes.length - 1);
    }),
  tool: (tool) => set({ tool: /** @type {Tool} */ (tool) }),
  clear: () => edit({ kind: "clear-points" }),
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  zoom: (factor) => zoom(Number(factor)),
  "fit-view": () => inTurn(async () => react(await ask("fit-window", { scene: state.scene }))),
  select: (id) => edit((scene) => selecting(scene, Number(id))),

  compare: () => inTurn(async () => react(await ask("compare", { scene: state.scene }))),
  "add-panel": () => edit((scene) => (scene.panels.length < config.limits.panels ? [{ kind: "add-panel" }] : [])),
  "remove-panel": (_, { index }) => edit({ kind: "remove-panel", panel: index }),
  ghost: (_, panel) => toggleGhost(panel),
  "go-on": (_, panel) => goOn(panel),
  "show-3d": (_, panel) => showView(panel.frame?.liftable ? "lift" : "surface"),
  layer: toggleLayer,
  labels: chooseLabels,
  "layer-set": chooseLayers,

  view: showView,
  sheet: (name) => inTurn(() => set({ sheet: state.sheet === name ? null : name })),
  "close-pane": () => (state.sheet ? inTurn(() => set({ sheet: null })) : showView(null)),
  swap: () => arrange((now) => (now === "plane" ? "figure" : "plane")),
  alone: () => arrange((now) => (now === "alone" ? null : "alone")),
  play,
  animate: tellStory,

  "open-file": (use) => chooseFile(/** @type {Use | ""} */ (use) || undefined),
  link: () => aside(offerLink),
  room: showRoom,
  "save-scene": () => aside(saveScene),
  "save-csv": () => aside(async (scene) => download("svm-points.csv", (await ask("csv", { scene })).text)),
  "save-script": () => aside(async (scene) => download("svm_panel.py", (await ask("script", { scene })).text)),
  "save-panels": (format) => aside((scene) => savePanels(scene, format)),
  "save-view": (format) => aside(() => saveView(format)),

  lesson: (name) => goTo(name, 1),
  "go-to": (where) => goTo(where.slice(where.indexOf(" ") + 1), Number.parseInt(where, 10)),
  outline: () => {
    all('[data-menu="outline"] summary')[0]?.click();
    all("#lesson [aria-current]")[0]?.focus();
  },
  step: (by) => (by === "1" && hasGuess() ? lessonCard.use("Check") : turn(/** @type {-1 | 0 | 1} */ (Number(by)))),
  "own-data": () => turn(0, (place) => place && { ...place, own: !place.own }),
  "leave-lesson": () => inTurn(leaveWithOffer),
  "print-notes": () => aside(printNotes),
  "save-answers": () => aside(() => download("svm-answers.json", JSON.stringify(state.answers, null, 1))),
  "forget-answers": () => inTurn(forgetAnswers),
  "add-step": () => {
    inTurn(() => set({ sheet: "draft" }));
    enqueue(() => sidePane.use("add"));
  },
  "save-draft": () => aside(async () => download(DRAFT, await draftAsToml())),
  "try-draft": () => aside(async () => openFiles([new File([await draftAsToml()], DRAFT)])),

  theme: (theme) => chooseDisplay({ theme: theme === "dark" ? "dark" : "light" }),
  notation: (notation) => chooseDisplay({ notation: notation === "beta" ? "beta" : "w" }),
  present,
};

/** @param {Action} action */
export const act = (action, argument = "", panel = panels[state.scene.active]) => ACTIONS[action](argument, panel);

/** @param {Element | null} [except] */
export function closeMenus(except) {
  for (const menu of all("[data-menu][open]")) if (menu !== except) menu.removeAttribute("open");
}

export function startActions() {
  addEventListener("pointerdown", (event) => closeMenus(around(event, "details")));
  addEventListener("focusin", (event) => closeMenus(around(event, "details")));
  addEventListener("click", (event) => {
    const button = around(event, "[data-action]");
    if (!button) return;
    // Layers are switched several at a time, so their menu stays open.
    if (!button.closest('[data-menu="layers"]')) {
      button.closest("details")?.querySelector("summary")?.focus();
      closeMenus();
    }
    const panel = panels[Number(around(event, "[data-panel]")?.dataset.panel)];
    act(/** @type {Action} */ (button.dataset.action), button.dataset.value, panel);
  });
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || set({ presenting: false }));
}
