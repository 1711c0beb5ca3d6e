// @ts-check
// Keeps the toolbar, the side pane's header and the page's modes (page-modes.js) in step with the state.
// explorer/layout/toolbar.py makes the buttons. Each names its action in `data-action`, and the action's argument
// in `data-value`. This module decides which of them are pressed, enabled and visible.

/** @import { Action } from "../transport/protocol" */
import { element, setAttribute, setText } from "../dom.js";
import { actionQueue } from "../state/action-queue.js";
import { openViewName } from "../state/layout.js";
import { canUndoRemoval, chosenClass, config, panelTaskMode, state, subscribeOutsideDrags } from "../state/store.js";
import { queryAll, requiredElement, showIf } from "../utilities/elements.js";
import { fetchFile } from "./fetch-file.js";
import { pageModes } from "./page-modes.js";

/** @typedef {ReturnType<typeof readBarState>} BarState */

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const CLASSES_WITH_SHORTCUT = 9; // The keys 1 to 9 choose a class.

/**
 * Return the `data-value`s of the Task menu's settings that the active panel has.
 * @param {string} mode the scene's task
 */
function chosenSetup(mode) {
  const { multiclass, class_weight } = state.scene.panels[state.scene.active];
  if (state.scene.task !== "classify") return [];
  const chosen = mode === "many" ? [`multiclass ${multiclass}`] : [];
  if (class_weight === "balanced") chosen.push("class_weight balanced");
  else if (class_weight.length > 0) chosen.push("class_weight own");
  else chosen.push("class_weight equal");
  return chosen;
}

/**
 * Return the `data-value` of each action's pressed button. It is a list if several can be pressed, and null for none.
 * @param {ReturnType<typeof pageModes>} modes
 * @returns {Partial<Record<Action, string | string[] | null>>}
 */
function pressedValues(modes) {
  const { scene, lesson, theme, tool, sheet, notation } = state;
  const { layers, labels } = scene.panels[scene.active];
  return {
    task: modes.task,
    setup: chosenSetup(modes.task),
    compare: scene.panels.length === config.limits.panels ? "" : null,
    class: String(chosenClass()),
    tool,
    alone: modes.stage === "alone" ? "" : null, // This button takes no argument, so its `data-value` is empty.
    sheet,
    view: openViewName(),
    theme,
    notation,
    lesson: lesson?.place.name ?? null,
    layer: layers,
    labels: layers.includes("labels") ? labels : null,
  };
}

/**
 * Return whether each action is possible now, for those that are not always possible.
 * @returns {Partial<Record<Action, boolean>>}
 */
function enabledActions() {
  const { scene, history } = state;
  return {
    undo: history.canUndo || canUndoRemoval(),
    redo: history.canRedo,
    "add-class": scene.classes.length < config.limits.classes,
    "add-panel": scene.panels.length < config.limits.panels,
  };
}

/** Collect all that this module displays, as plain data that can be compared with the last. */
function readBarState() {
  const { scene, tool } = state;
  const modes = pageModes();
  return {
    modes,
    pressed: pressedValues(modes),
    enabled: enabledActions(),
    view: openViewName(),
    classNames: scene.task === "classify" ? scene.classes : [],
    panelMode: panelTaskMode(scene, scene.panels[scene.active]), // such as "two" for two classes
    usesWeights: tool === "weigh" || scene.points.weight.some((weight) => weight !== 1),
  };
}

/**
 * Return a class's name. A class without one is −1 or +1 if there are two, and has its number if there are more.
 * @param {string[]} classNames
 * @param {number} index
 */
function classLabel(classNames, index) {
  if (classNames[index]) return classNames[index];
  if (classNames.length > 2) return String(index + 1);
  return index === 0 ? "−1" : "+1";
}

/**
 * Label the button that chooses a class for new points, or hide it if the scene has no such class.
 * @param {HTMLElement} button
 * @param {string[]} classNames
 */
function updateClassButton(button, classNames) {
  const index = Number(button.dataset.value);
  const label = classLabel(classNames, index);
  const shortcut = index < CLASSES_WITH_SHORTCUT ? ` (${index + 1})` : "";
  showIf(button, index < classNames.length);
  if (!button.firstChild) button.append(element("span"));
  setText(button.firstChild, label);
  button.className = "chip"; // A chip shows the marker of the class in its `data-target`.
  button.title = `Add points of ${button.textContent}${shortcut}`;
  button.dataset.target = button.dataset.value;
}

/**
 * @param {string | undefined} tool
 * @param {BarState} barState
 */
function isToolOffered(tool, { usesWeights, classNames }) {
  if (tool === "weigh") return usesWeights;
  if (tool === "flip") return classNames.length > 0;
  return true;
}

/**
 * @param {HTMLElement} button
 * @param {BarState} barState
 */
function updateButton(button, barState) {
  const { modes, pressed, enabled, classNames, panelMode } = barState;
  const action = /** @type {Action} */ (button.dataset.action);
  const { value, modes: suitableModes } = button.dataset;
  if (action in pressed) setAttribute(button, "aria-pressed", [pressed[action]].flat().includes(value));
  if (action in enabled) button.toggleAttribute("disabled", !enabled[action]);
  if (suitableModes) showIf(button, suitableModes.split(" ").includes(panelMode));
  if (action === "add-class") showIf(button, modes.task === "many" && enabled[action]);
  if (action === "tool" && value !== "add") showIf(button, isToolOffered(value, barState));
  if (action === "class") updateClassButton(button, classNames);
}

/** @param {BarState} barState */
function renderBar(barState) {
  const { modes, view } = barState;
  for (const [name, value] of Object.entries(modes)) setAttribute(document.documentElement, `data-${name}`, value);
  setText(requiredElement("pane-title"), view ? config.views[view].title : "");
  setAttribute(requiredElement("pane"), "data-view", view ?? "");
  for (const button of queryAll(":is(#bar, #pane-header) [data-action]")) updateButton(button, barState);
}

/** Give each view's button in the Explore menu its picture from assets/views.svg. */
async function addViewPictures() {
  const cards = queryAll("#bar .card");
  if (cards.length === 0) return;
  const response = await fetchFile("assets/views.svg", "The pictures of the views");
  const pictures = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
  for (const card of cards) {
    const symbol = pictures.getElementById(card.dataset.value ?? "");
    const picture = document.createElementNS(SVG_NAMESPACE, "svg");
    picture.setAttribute("aria-hidden", "true"); // Some pictures have letters, which are no part of the name.
    if (symbol) {
      picture.setAttribute("viewBox", symbol.getAttribute("viewBox") ?? "");
      picture.append(...symbol.children);
    }
    card.prepend(picture);
  }
}

export function startBar() {
  addViewPictures().catch(() => {}); // The menu works without its pictures.
  actionQueue.watch("isWaiting", (isWaiting) => setAttribute(requiredElement("bar"), "data-waiting", isWaiting));
  let previousJson = "";
  subscribeOutsideDrags(() => {
    const barState = readBarState();
    const json = JSON.stringify(barState);
    if (json !== previousJson) renderBar(barState);
    previousJson = json;
  });
}
