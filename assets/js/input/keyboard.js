// @ts-check
// Listens to the keyboard, and decides who gets each key.
//
// A panel (one plot of the plane) that has the focus gets its keys first; panel-keys.js says what those do. The other
// keys are shortcuts that work anywhere on the page. Each runs the same named action as a button does (actions.js).

/** @import { Panel } from "../plane/panel.js" */
/** @import { Action } from "../transport/protocol" */
import { isTyping } from "../dom.js";
import { watchFocus } from "../space/keyboard-focus.js";
import { commitTyping } from "../state/action-queue.js";
import { currentPaneLayout } from "../state/layout.js";
import { state } from "../state/store.js";
import { closestToTarget, queryAll } from "../utilities/elements.js";
import { dismissMessage } from "../utilities/messages.js";
import { closeMenus, runAction } from "./actions.js";
import { ARROW_KEY_DIRECTIONS } from "./arrow-keys.js";
import { PanelKeys } from "./panel-keys.js";

/** @typedef {[action: Action, argument?: string]} Shortcut */

// How far an arrow key moves something on a panel, without and with Shift.
const ARROW_STEP_PIXELS = 16;
const FINE_ARROW_STEP_PIXELS = 2;

/** In these elements the arrow keys have a use of their own, such as scrolling. */
const USES_ARROWS_SELECTOR = "input, select, textarea, .table, #pane-scroll:focus, .invitation";

/**
 * The shortcuts that are a single key, by that key in lower case.
 * @type {Record<string, Shortcut | undefined>}
 */
const SINGLE_KEY_SHORTCUTS = {
  a: ["tool", "add"],
  s: ["tool", "spray"],
  l: ["tool", "flip"],
  w: ["tool", "weigh"],
  e: ["tool", "erase"],
  "+": ["zoom", "1.25"],
  "=": ["zoom", "1.25"],
  "-": ["zoom", "0.8"],
  0: ["fit-view"],
  o: ["outline"],
  "?": ["sheet", "help"],
};

/** Returns whether the arrow keys can move through a lesson, or through the stages of a live class's question. */
function canTurnPages() {
  return Boolean(state.lesson || state.poll);
}

/**
 * Returns 1 for the arrow keys that mean "next" (right and down), and -1 for those that mean "previous" (left and up).
 * @param {[number, number]} arrow the key's direction on the screen
 */
function arrowDirection([right, down]) {
  return right + down;
}

/**
 * Makes a new panel respond to the keys while it has the focus.
 * @param {Panel} panel
 */
export function listenToKeys(panel) {
  const { canvas } = panel;
  const panelKeys = new PanelKeys(panel);
  const wasFocusedByKeyboard = watchFocus(canvas);
  canvas.addEventListener("pointerdown", () => panel.showCursor(null));
  canvas.addEventListener("blur", () => panel.showCursor(null));
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !panel.isLaidOut) return;
    const arrow = ARROW_KEY_DIRECTIONS[event.key];
    const command = panelKeys.commands[event.key.toLowerCase()];
    if (arrow) {
      // A click gives the panel the focus too, and the arrows of a presenter's remote must then still turn the page.
      if (canTurnPages() && state.presenting && !wasFocusedByKeyboard()) return;
      event.preventDefault();
      const pixels = event.shiftKey ? FINE_ARROW_STEP_PIXELS : ARROW_STEP_PIXELS;
      panelKeys.moveBy([arrow[0] * pixels, arrow[1] * pixels]);
    } else if (command) {
      event.preventDefault();
      command(event);
    }
  });
}

/**
 * Returns the shortcut for a key that is pressed with Ctrl or Cmd, if it has one.
 * @param {string} key in lower case
 * @param {boolean} hasShift
 * @returns {Shortcut | undefined}
 */
function findControlShortcut(key, hasShift) {
  if (key === "p" && state.lesson) return ["print-notes"];
  if (key === "z") return hasShift ? ["redo"] : ["undo"];
  if (key === "y") return ["redo"];
  return undefined;
}

/**
 * Returns the shortcut that a key press stands for, if any.
 * @param {KeyboardEvent} event
 * @returns {Shortcut | undefined}
 */
function findShortcut(event) {
  const key = event.key?.toLowerCase(); // The events that a browser's autofill sends have no key.
  if (event.ctrlKey || event.metaKey) return findControlShortcut(key, event.shiftKey);

  const arrow = ARROW_KEY_DIRECTIONS[event.key];
  if (arrow && canTurnPages() && !closestToTarget(event, USES_ARROWS_SELECTOR))
    return ["step", String(arrowDirection(arrow))];
  if (closestToTarget(event, "select")) return undefined; // There, a letter or a digit jumps to an option.
  if (/^[1-9]$/.test(key)) return ["class", String(Number(key) - 1)]; // The key 1 chooses the class with index 0.
  return SINGLE_KEY_SHORTCUTS[key];
}

/**
 * Closes whatever is in front: a menu, or else a dialog such as Data. With neither, it brings back panels that the user
 * has hidden. Unless a menu is open, it also dismisses the messages that show a link.
 * @param {KeyboardEvent} event
 */
function handleEscape(event) {
  const isMenuOpen = queryAll("[data-menu][open], :popover-open").length > 0;
  if (isMenuOpen) {
    closeMenus(); // The browser closes a popover itself.
    return;
  }
  dismissMessage("link");
  dismissMessage("embed");
  if (isTyping(event.target)) return;
  if (state.sheet) runAction("close-pane");
  else if (currentPaneLayout() === "alone") runAction("alone"); // This action toggles.
}

/**
 * While a lesson's outline is open, moves the focus from step to step with the arrow keys.
 * @param {KeyboardEvent} event
 */
function moveFocusInOutline(event) {
  const arrow = ARROW_KEY_DIRECTIONS[event.key];
  if (!arrow || isTyping(event.target)) return;
  const stepButtons = queryAll('[data-menu="outline"][open] nav button');
  if (stepButtons.length === 0) return;
  event.preventDefault();

  const focusedIndex = stepButtons.indexOf(/** @type {HTMLElement} */ (event.target));
  const openStepIndex = stepButtons.findIndex((button) => button.hasAttribute("aria-current"));
  const startIndex = focusedIndex >= 0 ? focusedIndex : openStepIndex;
  const nextIndex = (startIndex + arrowDirection(arrow)) % stepButtons.length;
  stepButtons.at(nextIndex)?.focus(); // `at` takes -1 as the last button.
}

/**
 * While a choice of a question has the focus, moves that from choice to choice with the arrow keys. Turning the page
 * would skip the question, and show its answer.
 * @param {KeyboardEvent} event
 * @param {boolean} wasFocusedByKeyboard
 */
function moveFocusAmongChoices(event, wasFocusedByKeyboard) {
  const arrow = ARROW_KEY_DIRECTIONS[event.key];
  const focused = closestToTarget(event, "#lesson .choices button");
  if (!arrow || !focused) return;
  if (state.presenting && !wasFocusedByKeyboard) return; // After a click, a presenter's remote must still work.
  event.preventDefault();
  const choices = queryAll("#lesson .choices button:enabled");
  choices.at((choices.indexOf(focused) + arrowDirection(arrow)) % choices.length)?.focus();
}

/**
 * Moves through a lesson or a live class with Page Down and Page Up, which is what a presenter's remote sends.
 * @param {KeyboardEvent} event
 */
function handlePageKeys(event) {
  const isPageKey = event.key === "PageDown" || event.key === "PageUp";
  const hasPages = state.lesson || state.activity;
  if (!isPageKey || !hasPages || closestToTarget(event, ".invitation, dialog")) return;
  event.preventDefault();
  closeMenus();
  runAction("step", event.key === "PageDown" ? "1" : "-1");
}

/**
 * Handles a key press anywhere on the page, after the element that has the focus has seen it.
 * @param {KeyboardEvent} event
 */
function handleKeyAnywhere(event) {
  if (event.key === "Escape") handleEscape(event);
  moveFocusInOutline(event);
  if (event.key === "Enter" && !event.isComposing) commitTyping();

  if (event.defaultPrevented || isTyping(event.target) || event.altKey) return;
  const shortcut = findShortcut(event);
  if (!shortcut) return;
  event.preventDefault();
  runAction(...shortcut);
}

/** Makes the page's shortcuts work, and makes typed text take effect on Enter or when its field loses the focus. */
export function startKeyboard() {
  // This listener runs before the focused control sees the key, since a slider would take Page Down for itself.
  addEventListener("keydown", handlePageKeys, { capture: true });
  addEventListener("focusout", commitTyping);
  const wasFocusedByKeyboard = watchFocus(document.body);
  addEventListener("keydown", (event) => moveFocusAmongChoices(event, wasFocusedByKeyboard()));
  addEventListener("keydown", handleKeyAnywhere);
}
