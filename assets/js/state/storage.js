// @ts-check
// What the browser keeps: each tab its own work, and all tabs together the display and the last scenes.

/** @import { Kept, Scene, Style } from "../transport/protocol" */
import { onEdits } from "./changes.js";
import { finishGlide } from "./glide.js";
import { same } from "./reads.js";
import { config, set, state, subscribe } from "./store.js";

const KEY = "svm-explorer";
const TAB = "svm-explorer-tab";
const LAST_SCENES = "svm-explorer-last-scenes";
export const [LEADING, ATTENDING] = ["svm-explorer-class", "svm-explorer-attending"]; // in a tab's storage
const MOST_SCENES = 3;
const SAVE_DELAY = 300; // ms

// Storage can be full or switched off, and the page must work all the same.
/** @template T @param {() => T} use @returns {T | null} */
export function safely(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

export const keptByTab = () => safely(() => sessionStorage.getItem(KEY));

/** The scenes that were last edited, one for each tab, the newest first. @returns {{ tab: string, scene: Scene }[]} */
export const lastScenes = () => safely(() => [...JSON.parse(localStorage.getItem(LAST_SCENES) ?? "")]) ?? [];

/** A click in a scratch tab must not push out the real work, so each tab has an entry of its own.
 * @param {Scene} scene */
function keepAsLast(scene) {
  safely(() => {
    const tab = sessionStorage.getItem(TAB) ?? String(Math.random());
    sessionStorage.setItem(TAB, tab);
    const others = lastScenes().filter((entry) => entry.tab !== tab);
    localStorage.setItem(LAST_SCENES, JSON.stringify([{ tab, scene }, ...others].slice(0, MOST_SCENES)));
  });
}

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

/** @param {Kept} kept what this tab opens with next */
export const keepInTab = (kept) => safely(() => sessionStorage.setItem(KEY, JSON.stringify(kept)));

export function keepTab() {
  const { scene, lesson, parked, ownData, presenting } = state;
  const [place, edition] = [lesson?.place ?? null, lesson?.edition ?? null];
  keepInTab({ scene, lesson: place, edition, presenting, parked, own_data: ownData, start: config.identity });
}

export function startSaving() {
  let [timer, isLatest] = [0, false]; // whether the last work in any tab was done on this tab's own scene
  let seen = [state.history, 0];
  function save() {
    keepTab();
    if (isLatest) keepAsLast(state.parked ?? state.scene);
  }
  // Looking around, and opening a link or a file, are no work that could be lost.
  onEdits((edits, before) => {
    if (state.lesson) return;
    const now = [state.history, state.history.moves];
    if (edits.some(({ kind }) => kind === "open-scene")) {
      if (isLatest) keepAsLast(before);
      isLatest = false;
    } else isLatest ||= state.history.moves > 0 && !same(now, seen);
    seen = now;
  });
  subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_DELAY);
  });
  addEventListener("pagehide", () => {
    finishGlide();
    save();
  });
  addEventListener("storage", ({ key }) => {
    if (key === KEY) set(display());
    if (key === LAST_SCENES) isLatest = false;
  });
}
