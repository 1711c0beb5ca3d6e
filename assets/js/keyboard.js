// The keys: on a focused plane, and anywhere on the page.

import { act } from "./actions.js";
import { isTyping } from "./dom.js";
import { addPoints, flipPoints, movePoint, removePoints, setOptions } from "./edits.js";
import { handlesOf, moveHandle } from "./pointer.js";
import { amend, state } from "./store.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const OWNS_ARROWS = "input, select, textarea, [role=listbox], [role=option], [aria-haspopup], .table, #pane-scroll:focus";
const ANYWHERE = {
  1: ["class", -1], 2: ["class", 1], a: ["tool", "add"], s: ["tool", "spray"], l: ["tool", "flip"], e: ["tool", "erase"],
  "+": ["zoom", 1.25], "=": ["zoom", 1.25], "-": ["zoom", 0.8], 0: ["fit-view"], "?": ["sheet", "help"],
};

export function listenToKeys(panel) {
  const { canvas } = panel;
  let cursor = null;
  let grip = null; // the option of the view's handle that the arrows move

  function showCursor(position) {
    cursor = position;
    panel.showCursor(position);
  }

  function nudge([dx, dy], fine) {
    const view = panel.viewport;
    const step = fine ? 2 : 16;
    const moved = (x, y) => view.at(...view.clamp(view.px(x) + dx * step, view.py(y) + dy * step));
    const { points, selected } = state.scene;
    const [handle, point] = [handlesOf(panel).find(({ option }) => option === grip), selected.at(-1)];
    if (!handle && point !== undefined) return movePoint(point, ...moved(points.x[point], points.y[point]), "keys");
    showCursor(moved(...(cursor ?? middle())));
    if (handle) moveHandle(handle, cursor);
  }

  const middle = () => [panel.viewport.window.x, panel.viewport.window.y].map(([low, high]) => (low + high) / 2);

  function step(by) {
    const count = state.scene.points.x.length;
    const { selected } = state.scene;
    const next = ((selected.at(-1) ?? (by > 0 ? -1 : 0)) + by + count) % count;
    grip = null;
    showCursor(null);
    if (count) amend({ selected: [...selected.slice(0, -1), next] });
  }

  function place(event) {
    const { selected, points } = state.scene;
    // In a quiz, Enter keeps the selected point and goes on to the next.
    if (state.lesson?.picking) return selected.length && amend({ selected: [...selected, (selected.at(-1) + 1) % points.x.length] });
    const view = panel.viewport;
    showCursor(cursor ?? view.at(view.px(middle()[0]), view.py(middle()[1])));
    if (panel.frame?.click) setOptions({ [panel.frame.click]: cursor });
    else addPoints([[...cursor, event.shiftKey ? -state.sign : state.sign]]);
  }

  function nextGrip() {
    const handles = handlesOf(panel);
    const handle = handles[(handles.findIndex(({ option }) => option === grip) + 1) % handles.length];
    grip = handle?.option;
    if (handle) showCursor([handle.x, handle.y]);
  }

  const keys = {
    enter: place,
    " ": place,
    n: () => step(1),
    p: () => step(-1),
    g: nextGrip,
    f: () => flipPoints(state.scene.selected),
    delete: () => removePoints(state.scene.selected),
    backspace: () => removePoints(state.scene.selected),
    escape: () => ((grip = null), amend({ selected: [] })),
  };
  // After a click the plane has the focus too. In a lesson, a clicker's arrows must then still turn the page.
  let byKeyboard = false;
  canvas.addEventListener("focus", () => (byKeyboard = canvas.matches(":focus-visible")));
  canvas.addEventListener("pointerdown", () => ((byKeyboard = false), showCursor(null)));
  canvas.addEventListener("blur", () => showCursor(null));
  canvas.addEventListener("keydown", (event) => {
    const [arrow, action] = [ARROWS[event.key], keys[event.key.toLowerCase()]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || action) || !panel.viewport) return;
    if (arrow && state.lesson && state.presenting && !byKeyboard) return;
    event.preventDefault();
    if (arrow) nudge(arrow, event.shiftKey);
    else action(event);
  });
}

function pageTurn({ key, target }) {
  const arrows = target.closest?.(OWNS_ARROWS) ? {} : { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
  return { PageDown: 1, PageUp: -1, ...arrows }[key];
}

export function startKeyboard() {
  // Before the focused control sees it, since a slider would take Page Down for itself.
  addEventListener("keydown", (event) => {
    if (!state.lesson || !event.key.startsWith("Page")) return;
    event.preventDefault();
    act("step", pageTurn(event));
  }, true);
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    if (key === "escape") act("close-menus");
    if (event.defaultPrevented || isTyping(event.target) || event.altKey) return;
    let action = event.target.closest?.("select, [role=listbox]") ? null : ANYWHERE[key];
    if (event.ctrlKey || event.metaKey) action = { z: [event.shiftKey ? "redo" : "undo"], y: ["redo"] }[key];
    else if (state.lesson && pageTurn(event)) action = ["step", pageTurn(event)];
    if (!action) return;
    event.preventDefault();
    act(...action);
  });
}
