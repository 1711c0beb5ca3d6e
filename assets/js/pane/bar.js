// @ts-check
// Keeps the bar and the page's modes in step with the state.

/** @import { Action } from "../transport/protocol" */
import { element, setAttribute, setText } from "../dom.js";
import { all, required } from "../elements.js";
import {
  arrangement,
  config,
  hidesPanels,
  isSlide,
  openView,
  showsOnePanel,
  state,
  subscribeAtRest,
} from "../state/store.js";
import { onWaiting } from "../state/turns.js";

/** A lesson's card stands beside one figure, and over several. */
function cardPlace() {
  if (!state.lesson) return "none";
  return hidesPanels() || (arrangement() === "closed" && state.scene.panels.length === 1) ? "beside" : "over";
}

/** All that the bar and the page's frame show. */
function wanted() {
  const { scene, lesson, history, theme, tool, presenting, sheet, notation } = state;
  const [view, { layers, labels }] = [openView(), scene.panels[scene.active]];
  const modes = {
    theme,
    tool,
    presenting,
    lesson: Boolean(lesson),
    picking: Boolean(lesson?.picking),
    slide: isSlide(),
    readout: lesson?.readout ?? true,
    card: cardPlace(),
    needs: lesson?.needs ?? "",
    stage: arrangement(),
    panels: showsOnePanel() ? 1 : scene.panels.length,
    controls: lesson && isSlide() ? lesson.controls.join(" ") : "all",
  };
  /** @type {Partial<Record<Action, string | string[] | null>>} the arguments of the buttons that are down */
  const chosen = {
    class: String(state.target),
    tool,
    alone: modes.stage === "alone" ? "" : null,
    sheet,
    view,
    theme,
    notation,
    lesson: lesson?.place.name ?? null,
    layer: layers,
    labels: layers.includes("labels") ? labels : null,
  };
  /** @type {Partial<Record<Action, boolean>>} */
  const enabled = {
    undo: history.canUndo,
    redo: history.canRedo,
    "add-panel": scene.panels.length < config.limits.panels,
  };
  return { modes, chosen, enabled, view, classes: scene.classes };
}

/** @param {ReturnType<wanted>} shown */
function show({ modes, chosen, enabled, view, classes }) {
  for (const [name, value] of Object.entries(modes)) setAttribute(document.documentElement, `data-${name}`, value);
  setText(required("pane-title"), view ? config.views[view].title : "");
  setAttribute(required("pane"), "data-view", view ?? "");
  for (const button of all(":is(#bar, #pane-header) [data-action]")) {
    const [action, value] = [/** @type {Action} */ (button.dataset.action), button.dataset.value];
    if (action in chosen) setAttribute(button, "aria-pressed", [chosen[action]].flat().includes(value));
    if (action in enabled) button.toggleAttribute("disabled", !enabled[action]);
    if (action !== "class") continue;
    const target = Number(value);
    if (!button.firstChild) button.append(element("span"));
    setText(button.firstChild, classes[target] || (target ? "+1" : "−1"));
    Object.assign(button, { className: "chip", title: `Add points of this class (${target + 1})` });
    button.dataset.target = value;
  }
}

export function startBar() {
  for (const card of all("#bar .card")) {
    const [picture, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    use.setAttribute("href", `assets/views.svg#${card.dataset.value}`);
    picture.append(use);
    card.prepend(picture);
  }
  onWaiting((isWaiting) => setAttribute(required("bar"), "data-waiting", isWaiting));
  let before = "";
  subscribeAtRest(() => {
    const now = wanted();
    const text = JSON.stringify(now);
    if (text !== before) show(now);
    before = text;
  });
}
