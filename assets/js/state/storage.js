// @ts-check
// What the browser keeps: each tab its own work, and all tabs together the display and the last scene.

/** @import { Kept, Style } from "../transport/protocol" */
import { onEdits } from "./changes.js";
import { same } from "./reads.js";
import { config, set, state, subscribe } from "./store.js";

const KEY = "svm-explorer";
const LAST_SCENE = "svm-explorer-last-scene";
const SAVE_DELAY = 300; // ms

// Storage can be full or switched off, and the page must work all the same.
/** @template T @param {() => T} use @returns {T | null} */
function safely(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const keptByTab = () => safely(() => sessionStorage.getItem(KEY));
export const lastScene = () => safely(() => localStorage.getItem(LAST_SCENE));

/** @returns {Partial<Style>} */
const storedDisplay = () => safely(() => JSON.parse(localStorage.getItem(KEY) ?? "")) ?? {};

/** @returns {Pick<Style, "theme" | "notation">} */
export function display() {
  const { theme, notation } = storedDisplay();
  const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  return { theme: isDark ? "dark" : "light", notation: notation === "beta" ? "beta" : "w" };
}

/** Only the user's choice is stored, and only when it is made, so no tab overwrites another's.
 * @param {Partial<Style>} choice */
export function chooseDisplay(choice) {
  safely(() => localStorage.setItem(KEY, JSON.stringify({ ...storedDisplay(), ...choice })));
  set(choice);
}

export function startSaving() {
  let [timer, isLatest] = [0, false]; // whether the last work in any tab was done on this tab's own scene
  let seen = [state.history, 0];
  function save() {
    const { scene, lesson, parked, ownData } = state;
    /** @type {Kept} */
    const kept = { scene, lesson: lesson?.place ?? null, parked, own_data: ownData, start: config.identity };
    safely(() => sessionStorage.setItem(KEY, JSON.stringify(kept)));
    if (isLatest) safely(() => localStorage.setItem(LAST_SCENE, JSON.stringify(parked ?? scene)));
  }
  // Looking around, and opening a link or a file, are no work that could be lost.
  onEdits((edits, before) => {
    if (state.lesson) return;
    const now = [state.history, state.history.moves];
    if (edits.some(({ kind }) => kind === "open-scene")) {
      safely(() => isLatest && localStorage.setItem(LAST_SCENE, JSON.stringify(before)));
      isLatest = false;
    } else isLatest ||= state.history.moves > 0 && !same(now, seen);
    seen = now;
  });
  subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_DELAY);
  });
  addEventListener("pagehide", save);
  addEventListener("storage", ({ key }) => {
    if (key === KEY) set(display());
    if (key === LAST_SCENE) isLatest = false;
  });
}
