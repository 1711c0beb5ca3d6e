// Keeps the panels in step with the scene, and repaints them.

import { byId, setAttribute } from "./dom.js";
import { Panel } from "./panel.js";
import { same, state, subscribe } from "./store.js";

const PATIENCE = 45; // ms that a changed point waits for its frame, so that both appear in one paint

export const panels = [];
const due = new Set();
const setUps = [];
const layoutListeners = [];
let waiting = null;
let lastLook = null;
let lastPoints = null;

export const onNewPanel = (setUp) => setUps.push(setUp);
export const onLayout = (listener) => layoutListeners.push(listener);
export const isPainting = () => due.size > 0 || waiting !== null || panels.some((panel) => panel.later);

function paintDue() {
  for (const panel of due) if (panels.includes(panel)) panel.paint();
  due.clear();
}

/** A frame that comes between two of the screen's is painted at once, so that the next has only to show it. */
export function paintNow(panel) {
  due.delete(panel);
  panel.paint();
  clearTimeout(waiting);
  waiting = null;
}

export function repaint(chosen = panels) {
  if (!due.size && chosen.length) requestAnimationFrame(paintDue);
  for (const panel of chosen) due.add(panel);
  if (due.size === panels.length) {
    clearTimeout(waiting);
    waiting = null;
  }
}

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (contentRect.width) panels.find((panel) => panel.plane === target)?.resize(contentRect.width, contentRect.height);
  }
  follow();
  for (const panel of panels) panel.paint(); // at once, or the canvas would show stretched for a frame
});

function follow() {
  const { scene } = state;
  while (panels.length > scene.panels.length) {
    sizes.unobserve(panels.at(-1).plane);
    panels.pop().node.remove();
  }
  while (panels.length < scene.panels.length) {
    const panel = new Panel(panels.length);
    panels.push(panel);
    byId("panels").append(panel.node);
    sizes.observe(panel.plane);
    for (const setUp of setUps) setUp(panel);
  }
  setAttribute(byId("panels"), "data-count", panels.length);
  const least = (side) => Math.min(...panels.map((panel) => panel.plot?.[side] ?? Infinity));
  for (const panel of panels) panel.follow({ width: least("width"), height: least("height") });

  const ghosts = scene.panels.map((panel) => panel.ghost);
  const look = [scene.window, scene.selected, scene.axes, scene.equal_axes, state.theme, state.presenting, state.lesson, state.gesture, ...ghosts];
  if (!same(look, lastLook)) repaint();
  else if (scene.points !== lastPoints && state.gesture?.point === undefined) waiting ??= setTimeout(repaint, PATIENCE);
  [lastLook, lastPoints] = [look, scene.points];
  for (const listener of layoutListeners) listener();
}

export const startStage = () => subscribe(follow);
