// @ts-check
// The undo history of a scene. A scene is an immutable value, so each undo step simply holds the scene to go back to.
//
// Some edits only change what the user is looking at: panning and zooming, selecting, opening a view, or setting a
// view's options. These "viewing edits" make no undo step of their own. Undo also leaves the visible range (the scene's
// `window`), the view and the options as they are, unless the step that is undone set them.

/** @import { Edit, Scene } from "../transport/protocol" */
import { applyEdit } from "./edits.js";

/** @typedef {"undo" | "redo"} Direction */

/**
 * Decides whether edits join the last undo step, which they do if it was made with the same key. An object, such as a
 * drag, joins them however much time has passed. A string joins them only while they follow quickly. Null never does.
 * @typedef {object | string | null} MergeKey
 */

/**
 * @typedef {object} Step
 * @property {Scene} scene the scene that undoing or redoing this step leads to
 * @property {Edit["kind"][]} kinds the kinds of the step's edits
 * @property {string[]} options the names of the options that those edits set
 * @property {boolean} [needsMigration] true while the scene is as it was loaded from the browser's storage. It may be
 * of an earlier format, so Python must read it before it is used.
 */

const MAX_STEPS = 200;

/** Edits with the same string as their key share a step if they are less than this far apart. */
const MERGE_INTERVAL_MS = 800;

/** @type {Edit["kind"][]} */
const VIEWING_EDIT_KINDS = ["set-window", "select-panel", "select-points", "show-view", "set-options"];

/** The options that hold something which the user has typed or drawn. A change to one of them can be undone. */
const WORK_OPTIONS = ["drawing", "message", "tuning-values", "typed-kernel", "typed-map"];

/**
 * Returns whether an edit changes only how the scene is looked at, and so needs no undo step.
 * @param {Edit} edit
 */
function isViewingEdit(edit) {
  if (edit.kind === "set-options" && WORK_OPTIONS.some((name) => edit.options[name] !== undefined)) return false;
  return VIEWING_EDIT_KINDS.includes(edit.kind);
}

/**
 * Returns the scene to show when a step is undone or redone. It is the step's scene, but with the current window, view
 * and options wherever the step's edits did not set them.
 * @param {Scene} currentScene
 * @param {Step} step
 * @returns {Scene}
 */
function restoreStep(currentScene, step) {
  if (step.kinds.includes("open-scene")) return step.scene;

  const setsWindow = step.kinds.includes("set-window") || step.kinds.includes("set-data");
  const setsView = step.kinds.includes("show-view");
  const scene = {
    ...step.scene,
    window: setsWindow ? step.scene.window : currentScene.window,
    view: setsView ? step.scene.view : currentScene.view,
    options: currentScene.options,
  };
  // Null removes an option that the step's scene did not have.
  const restoredOptions = Object.fromEntries(step.options.map((name) => [name, step.scene.options[name] ?? null]));
  return applyEdit(scene, { kind: "set-options", options: restoredOptions });
}

/**
 * Returns a step that covers these edits too.
 * @param {Step} step
 * @param {Edit[]} edits
 * @returns {Step}
 */
function extendStep(step, edits) {
  const kinds = new Set(step.kinds);
  const optionNames = new Set(step.options);
  for (const edit of edits) {
    kinds.add(edit.kind);
    if (edit.kind !== "set-options") continue;
    for (const name of Object.keys(edit.options)) optionNames.add(name);
  }
  return { scene: step.scene, kinds: [...kinds], options: [...optionNames] };
}

/**
 * Returns a step whose scene has these edits applied.
 * @param {Step} step
 * @param {Edit[]} edits
 * @returns {Step}
 */
function editStepScene(step, edits) {
  return { ...step, scene: edits.reduce(applyEdit, step.scene) };
}

/** The steps to undo and to redo. It does not hold the present scene: the methods take it, and return the next one. */
export class History {
  /** @type {Step[]} */
  #past;
  /** @type {Step[]} */
  #future;
  /** @type {MergeKey} */
  #lastMergeKey = null;
  #lastEditTime = 0;

  /**
   * Goes up whenever a step is made, undone, redone or edited, so that others can tell that the history has changed.
   */
  revision = 0;

  /**
   * @param {Step[]} past the steps to undo, the nearest to the present last
   * @param {Step[]} future the steps to redo, the nearest to the present last
   */
  constructor(past = [], future = []) {
    this.#past = past;
    this.#future = future;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Returns the steps that lie in one direction, the nearest to the present last.
   * @param {Direction} direction
   * @returns {readonly Step[]}
   */
  steps(direction) {
    return direction === "undo" ? this.#past : this.#future;
  }

  /**
   * Returns the step that the next undo or redo would take, if there is one.
   * @param {Direction} direction
   */
  nextStep(direction) {
    return this.steps(direction).at(-1);
  }

  /**
   * Puts another step in the place of one, in whichever direction it lies.
   * @param {Step} step
   * @param {Step} replacement
   */
  replaceStep(step, replacement) {
    this.#past = this.#past.map((other) => (other === step ? replacement : other));
    this.#future = this.#future.map((other) => (other === step ? replacement : other));
  }

  /**
   * Removes a step, in whichever direction it lies.
   * @param {Step} step
   */
  removeStep(step) {
    this.#past = this.#past.filter((other) => other !== step);
    this.#future = this.#future.filter((other) => other !== step);
  }

  /**
   * Returns the scene after the edits, and records them as one undo step. Nothing is recorded if they change nothing,
   * or if they are all viewing edits.
   * @param {Scene} scene
   * @param {Edit[]} edits
   * @param {MergeKey} mergeKey
   * @param {number} time when the edits are made, in milliseconds
   */
  apply(scene, edits, mergeKey = null, time = performance.now()) {
    let editedScene = scene;
    let isUndoable = false;
    for (const edit of edits) {
      const nextScene = applyEdit(editedScene, edit);
      if (nextScene !== editedScene && !isViewingEdit(edit)) isUndoable = true;
      editedScene = nextScene;
    }
    if (isUndoable) this.#record(scene, edits, mergeKey, time);
    return editedScene;
  }

  /**
   * Adds an undo step for the edits, or extends the last step with them. Afterwards there is nothing to redo.
   * @param {Scene} sceneBefore
   * @param {Edit[]} edits
   * @param {MergeKey} mergeKey
   * @param {number} time
   */
  #record(sceneBefore, edits, mergeKey, time) {
    const stepToJoin = this.#joinsLastStep(mergeKey, time) ? this.#past.pop() : undefined;
    const step = extendStep(stepToJoin ?? { scene: sceneBefore, kinds: [], options: [] }, edits);
    this.#past = [...this.#past, step].slice(-MAX_STEPS);
    this.#future = [];
    this.#lastMergeKey = mergeKey;
    this.#lastEditTime = time;
    this.revision++;
  }

  /**
   * Returns whether edits with this key, made at this time, belong to the last undo step.
   * @param {MergeKey} mergeKey
   * @param {number} time
   */
  #joinsLastStep(mergeKey, time) {
    if (!mergeKey || mergeKey !== this.#lastMergeKey) return false;
    return typeof mergeKey === "object" || time - this.#lastEditTime < MERGE_INTERVAL_MS;
  }

  /**
   * Applies edits to the scene of every step, so that no undo or redo takes them back. If the edits load new data, all
   * steps are dropped instead. No step may still need migration.
   * @param {Edit[]} edits
   */
  rebase(edits) {
    this.revision++;
    const loadsNewData = edits.some(({ kind }) => kind === "set-data");
    if (loadsNewData) {
      this.#past = [];
      this.#future = [];
    } else {
      this.#past = this.#past.map((step) => editStepScene(step, edits));
      this.#future = this.#future.map((step) => editStepScene(step, edits));
    }
  }

  /**
   * Applies edits that may differ from step to step to the scenes in one direction. No step may still need migration.
   * @param {Direction} direction
   * @param {(index: number) => Edit[]} editsForStep takes an index into `steps(direction)`
   */
  editSteps(direction, editsForStep) {
    this.revision++;
    const editedSteps = this.steps(direction).map((step, index) => editStepScene(step, editsForStep(index)));
    if (direction === "undo") this.#past = editedSteps;
    else this.#future = editedSteps;
  }

  /**
   * Undoes one step, and returns the scene to show. With nothing to undo, that is the current scene.
   * @param {Scene} currentScene
   */
  undo(currentScene) {
    return this.#takeStep(currentScene, this.#past, this.#future);
  }

  /**
   * Redoes one step, and returns the scene to show. With nothing to redo, that is the current scene.
   * @param {Scene} currentScene
   */
  redo(currentScene) {
    return this.#takeStep(currentScene, this.#future, this.#past);
  }

  /**
   * Takes the nearest step off one stack, and puts a step that leads back to the current scene on the other.
   * @param {Scene} currentScene
   * @param {Step[]} sourceStack
   * @param {Step[]} oppositeStack
   * @returns {Scene} the scene to show
   */
  #takeStep(currentScene, sourceStack, oppositeStack) {
    const step = sourceStack.pop();
    if (!step) return currentScene;
    oppositeStack.push({ ...step, scene: currentScene });
    this.#lastMergeKey = null; // The next edit starts a step of its own.
    this.revision++;
    return restoreStep(currentScene, step);
  }
}
