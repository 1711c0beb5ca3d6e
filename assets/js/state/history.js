// @ts-check
// Undo and redo.

/** @import { Edit, Scene } from "../transport/protocol" */
import { applyEdit } from "./edits.js";

/**
 * Edits with the same key are one step: an object for as long as it is used, a text while they follow quickly.
 * @typedef {object | string | null} MergeKey
 * @typedef {"window" | "view" | "options"} Outlook
 * @typedef {{ scene: Scene, restores: Outlook[] }} Step
 */

const MOST_STEPS = 200;
const QUICKLY = 800; // ms
/** @type {Edit["kind"][]} Looking around is no step to undo. */
const LOOKING = ["set-window", "select-panel", "select-points", "show-view", "set-options"];
/** @type {Outlook[]} Undo leaves these as they are, unless the step itself changed them. */
const OUTLOOK = ["window", "view", "options"];

export class History {
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  /** @type {{ key: MergeKey, time: number }} */
  #last = { key: null, time: 0 };

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The scene after the edits, which become one step.
   * @param {Scene} scene @param {Edit[]} edits @param {MergeKey} key @param {number} time in ms */
  apply(scene, edits, key = null, time = performance.now()) {
    let [after, isStep] = [scene, false];
    for (const edit of edits) {
      const next = applyEdit(after, edit);
      isStep ||= next !== after && !LOOKING.includes(edit.kind);
      after = next;
    }
    if (!isStep) return after;
    const merges = key && key === this.#last.key && (typeof key === "object" || time - this.#last.time < QUICKLY);
    const step = (merges && this.#past.pop()) || { scene, restores: [] };
    const isOpened = edits.some(({ kind }) => kind === "open-scene");
    const restores = OUTLOOK.filter((name) => isOpened || step.restores.includes(name) || after[name] !== scene[name]);
    this.#past = [...this.#past.slice(1 - MOST_STEPS), { scene: step.scene, restores }];
    this.#future = [];
    this.#last = { key, time };
    return after;
  }

  /** @param {Scene} scene */
  undo(scene) {
    return this.#travel(scene, this.#past, this.#future);
  }

  /** @param {Scene} scene */
  redo(scene) {
    return this.#travel(scene, this.#future, this.#past);
  }

  /** @param {Scene} scene @param {Step[]} from @param {Step[]} to @returns {Scene} */
  #travel(scene, from, to) {
    const step = from.pop();
    if (!step) return scene;
    to.push({ scene, restores: step.restores });
    this.#last = { key: null, time: 0 };
    const staying = OUTLOOK.filter((name) => !step.restores.includes(name)).map((name) => [name, scene[name]]);
    return { ...step.scene, ...Object.fromEntries(staying) };
  }
}
