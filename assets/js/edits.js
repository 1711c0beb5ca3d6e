// The ways in which input changes the scene.

import { tell } from "./messages.js";
import { amend, commit, config, state } from "./store.js";

const PASSIVE = new Set(["view", "options", "selected", "active"]);

export function addPoints(added) {
  const { points } = state.scene;
  if (points.x.length + added.length > config.limits.points) {
    tell(`The page takes at most ${config.limits.points.toLocaleString("en")} points. Erase some first.`, "problem");
    return;
  }
  const longer = (name, n) => [...points[name], ...added.map((point) => point[n])];
  commit({ points: { x: longer("x", 0), y: longer("y", 1), label: longer("label", 2) } });
}

export function movePoint(index, x, y, tag) {
  const { points } = state.scene;
  commit({ points: { ...points, x: points.x.with(index, x), y: points.y.with(index, y) } }, tag);
}

export function flipPoints(indices) {
  const { points } = state.scene;
  const chosen = new Set(indices);
  if (chosen.size) commit({ points: { ...points, label: points.label.map((sign, i) => (chosen.has(i) ? -sign : sign)) } });
}

export function removePoints(indices) {
  const { points } = state.scene;
  const gone = new Set(indices);
  const rest = (values) => values.filter((_, i) => !gone.has(i));
  if (gone.size) commit({ points: { x: rest(points.x), y: rest(points.y), label: rest(points.label) }, selected: [] });
}

export function clearPoints() {
  const none = { x: [], y: [], label: [] };
  commit({ points: none, test: none, selected: [], source: null });
}

function shiftPoints([dx, dy]) {
  const shifted = (set) => ({ ...set, x: set.x.map((x) => x + dx), y: set.y.map((y) => y + dy) });
  const { points, test, panels } = state.scene;
  const unpinned = panels.map((panel) => ({ ...panel, ghost: null }));
  commit({ points: shifted(points), test: shifted(test), panels: unpinned, source: null, window: null });
}

/** A click toggles a point. Two stay selected where a view compares a pair, and any number in a quiz. */
export function select(index, toggle = true) {
  const { selected, view } = state.scene;
  const others = selected.filter((i) => i !== index);
  if (toggle && others.length < selected.length) return amend({ selected: others });
  const most = state.lesson?.picking ? Infinity : view === "features" ? 2 : 1;
  if (selected.at(-1) !== index) amend({ selected: [...others, index].slice(-most) });
}

export function changePanel(index, changes, tag) {
  const { panels } = state.scene;
  if (panels[index]) commit({ panels: panels.with(index, { ...panels[index], ...changes }) }, tag);
}

export function setOptions(changes) {
  const entries = Object.entries({ ...state.scene.options, ...changes });
  amend({ options: Object.fromEntries(entries.filter(([, value]) => value !== null)) });
}

/** An edit as the server words it: fields of the scene, or one of the named operations. */
export function applyEdit(edit, panelIndex = state.scene.active, tag = null) {
  const { panel, at = panelIndex, options, shift, add, move, flip, remove, ...fields } = edit;
  if (panel) changePanel(at, panel);
  if (options) setOptions(options);
  if (shift) shiftPoints(shift);
  if (move && move[0] < state.scene.points.x.length) movePoint(...move);
  if (flip) flipPoints(flip);
  if (remove) removePoints(remove);
  const names = Object.keys(fields);
  if (names.some((name) => !PASSIVE.has(name))) commit(fields, tag);
  else if (names.length) amend(fields);
  if (add) addPoints([add]);
}
