// The side pane: which view it asks for, its controls, and the buttons that play a slider.

import { byId } from "./dom.js";
import { setOptions } from "./edits.js";
import { Lane } from "./lane.js";
import { adoptData } from "./lessons.js";
import { attempt } from "./messages.js";
import { ask } from "./server.js";
import { config, openView, state } from "./store.js";

const ANIMATION = 2500; // ms
const PAUSES = { slow: 550, fast: 90, slowFrames: 25 };

/** A sheet's options, and the files that the user has opened. Neither belongs to the scene. */
export const sheet = { draft: {}, files: {} };
export let pane = null;
let playing = null;

function describe() {
  const [view, { scene, sheet: isSheet }] = [openView(), state];
  if (!view) return null;
  const { kernel, C } = scene.panels[scene.active];
  const files = Object.fromEntries(Object.entries(sheet.files).map(([use, { name, digest }]) => [use, { name, digest }]));
  const { points, test, classes, axes, equal_axes, source, selected, options, strings } = scene;
  return {
    topic: view,
    live: config.views[view].live,
    request: { view, files, draft: isSheet ? sheet.draft : null },
    needs: [points, test, classes, axes, equal_axes, source, selected, options, strings, kernel, C],
  };
}

function used(name, kept, value) {
  stopPlaying();
  if (kept && state.sheet) sheet.draft = { ...sheet.draft, [name]: value };
  if (kept && !state.sheet) setOptions({ [name]: value });
  else pane.tell(name, value);
}

/** From Dash: the values of all sliders and text fields. */
export function controlsChanged(inputs) {
  for (const { id, value } of inputs) {
    const control = pane.slots.controls.get(id.control);
    if (!control || String(control.value ?? "") === String(value ?? "")) continue;
    control.value = value;
    used(id.control, id.kept, control.type === "range" ? Number(value) : (value ?? ""));
  }
}

/** Buttons and lists name their control in `data-name`. A list's `data-value` is what it should show. */
function listenToPlainControls(root) {
  const use = ({ dataset }, value) => used(dataset.name, dataset.kept === "true", JSON.parse(value));
  root.addEventListener("click", ({ target }) => target.matches("button[data-name]") && use(target, target.dataset.value));
  root.addEventListener("change", ({ target }) => target.matches("select") && use(target, target.value));
  new MutationObserver(() => {
    for (const list of root.querySelectorAll("select")) {
      const shown = list.dataset.value + list.textContent;
      if (list.shown !== shown) Object.assign(list, { shown, value: list.dataset.value });
    }
  }).observe(root, { subtree: true, childList: true, characterData: true, attributeFilter: ["data-value"] });
}

export function stopPlaying() {
  clearTimeout(playing?.timer);
  playing = null;
  byId("pane").classList.remove("playing");
}

/** Run a slider to its end: one notch per answer, or, if `smooth`, by the clock. */
export function play(name, smooth) {
  const wasPlaying = playing;
  stopPlaying();
  const { value, max } = pane.slots.controls.get(name);
  if (wasPlaying && !smooth) return;
  const still = smooth && matchMedia("(prefers-reduced-motion: reduce)").matches;
  playing = { name, smooth, still, view: openView(), since: null };
  byId("pane").classList.add("playing");
  setOptions({ [name]: smooth || Number(value) >= max ? 0 : Number(value) + 1 });
}

function playOn() {
  const control = playing?.view === openView() && pane.slots.controls.get(playing.name);
  if (!control || Number(control.value) >= control.max) return stopPlaying();
  const { name, smooth, still } = playing;
  playing.since ??= performance.now();
  const next = () => {
    const time = still ? 1 : Math.min((performance.now() - playing.since) / ANIMATION, 1);
    setOptions({ [name]: smooth ? Number(((1 - Math.cos(Math.PI * time)) / 2).toFixed(2)) : Number(control.value) + 1 });
  };
  clearTimeout(playing.timer);
  playing.timer = setTimeout(next, still ? ANIMATION / 2 : smooth ? 0 : control.value < PAUSES.slowFrames ? PAUSES.slow : PAUSES.fast);
}

export const isPlaying = () => playing !== null;

export function startPane() {
  const forgotten = async () => {
    const sent = await attempt(() => Promise.all(Object.values(sheet.files).map(({ content }) => ask("file", content))));
    if (!sent) sheet.files = {};
  };
  const edited = ({ points }) => points && state.sheet === "data" && adoptData();
  listenToPlainControls(byId("pane"));
  pane = new Lane("pane", describe, { clears: true, forgotten, edited, answered: playOn });
}
