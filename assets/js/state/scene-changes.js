// @ts-check
// Changes the page's scene: it applies edits, records them for undo, and undoes and redoes them.
//
// The scene is one immutable value that holds the points, the panels' settings and the open view. An edit is a plain
// object that describes one change to it. Changes must happen in the order of the action queue (action-queue.js). So
// some functions here add an action to that queue, and the others are to be called from an action that is running.

/** @import { Edit, Reaction, Scene, SetOptions } from "../transport/protocol" */
/** @import { Direction, MergeKey } from "./history.js" */
/** @import { ActiveGesture } from "./store.js" */
import { requiredElement } from "../utilities/elements.js";
import { dismissMessage, showMessage } from "../utilities/messages.js";
import { Store } from "../utilities/store.js";
import { enqueueUserAction } from "./action-queue.js";
import { applyEdit } from "./edits.js";
import { interceptors } from "./interceptors.js";
import { appendKernelMemoryEdit } from "./kernel-memory.js";
import { askPython } from "./python-requests.js";
import { migrateNextStep } from "./scene-migration.js";
import { config, set, state } from "./store.js";

/**
 * @typedef {object} SceneChange
 * @property {Edit[]} edits the edits that were made. It is empty after an undo or a redo.
 * @property {Scene} before the scene before the change
 * @property {boolean} isByUser false for a lesson's own change from one build to the next
 */

/** Watch `latest` to learn how the scene has changed, and not only that it has. */
export const sceneChanges = new Store({ latest: /** @type {SceneChange} */ ({}) });

/**
 * Makes a scene the page's scene, and announces the change. It does nothing if that is the page's scene already.
 * @param {Scene} scene
 * @param {Edit[]} edits the edits that led to it
 * @param {ActiveGesture | null} gesture the drag that goes on afterwards, or null to end any drag
 * @param {boolean} isByUser false for a lesson's own change from one build to the next
 */
function replaceScene(scene, edits, gesture, isByUser = true) {
  const before = state.scene;
  if (scene === before) return;
  set({ scene, gesture });
  sceneChanges.set({ latest: { edits, before, isByUser } });
}

/**
 * Returns the message that refuses a point beyond the limit. In the static site it is the one that Python has too.
 * @param {number} maxPoints
 */
function tooManyPointsMessage(maxPoints) {
  const limit = maxPoints.toLocaleString("en");
  if (config.is_site) return `Working with more than ${limit} points needs the installed SVM Explorer.`;
  return `The page takes at most ${limit} points. Erase some first.`;
}

/**
 * Applies edits at once, as one undo step. Call it only from a queued action. If the edits would add more points than
 * the page allows, it applies none of them and tells the user.
 * @param {Edit[]} edits
 * @param {MergeKey} mergeKey consecutive edits with the same key share one undo step
 */
export function applyEditsNow(edits, mergeKey = null) {
  const maxPoints = config.limits.points;
  const addedCount = edits.filter(({ kind }) => kind === "add-point").length;
  if (state.scene.points.id.length + addedCount > maxPoints) {
    showMessage(tooManyPointsMessage(maxPoints), "problem");
    return;
  }
  interceptors.state.beforeEdits(edits); // A live class may switch to another scene here.
  const allEdits = appendKernelMemoryEdit(state.scene, edits);
  const editedScene = state.history.apply(state.scene, allEdits, mergeKey);
  replaceScene(editedScene, edits, state.gesture);
}

/**
 * Applies edits at once, without an undo step. This is for changes that are not the user's: those that a lesson makes
 * as it goes on, and the points that students place in a live class.
 * @param {Edit[]} edits
 */
export function applyWithoutUndoStep(edits) {
  const editedScene = edits.reduce(applyEdit, state.scene);
  replaceScene(editedScene, edits, state.gesture, false);
}

/**
 * Applies the edits in Python's reply to a user's action, and shows its message. Call it only from a queued action.
 * @param {Reaction} reaction
 * @param {MergeKey} mergeKey consecutive edits with the same key share one undo step
 */
export function applyReaction({ edits, message }, mergeKey = null) {
  applyEditsNow(edits, mergeKey);
  const changesView = edits.some(({ kind }) => kind === "show-view");
  if (changesView) set({ sheet: null }); // A sheet, such as the Data dialog, would cover the view.
  if (message) showMessage(message);
}

/**
 * Queues an action that applies edits. All edits that are queued during one drag share one undo step.
 * @param {Edit | ((scene: Scene) => Edit[])} editOrFunction one edit, or a function that makes the edits from the scene
 * as it is when the action runs
 * @param {MergeKey} mergeKey outside a drag, consecutive edits with the same key share one undo step
 */
export function enqueueEdit(editOrFunction, mergeKey = null) {
  const { gesture } = state; // The drag may have ended by the time that the action runs.
  enqueueUserAction(() => {
    const edits = typeof editOrFunction === "function" ? editOrFunction(state.scene) : [editOrFunction];
    applyEditsNow(edits, gesture ?? mergeKey);
  });
}

/**
 * Returns the edit that sets one of the scene's options. It does not apply the edit.
 * @param {string} name
 * @param {SetOptions["options"][string]} value null restores the option's default
 * @returns {Edit}
 */
export function setOptionEdit(name, value) {
  return { kind: "set-options", options: { [name]: value } };
}

/**
 * Queues an action that opens a view in the side pane. It asks Python, which may add edits that the view needs.
 * @param {string | null} view the view's name, or null to close the open view
 */
export function showView(view) {
  enqueueUserAction(async () => {
    if (view) applyReaction(await askPython("show", { scene: state.scene, view }));
    else applyEditsNow([{ kind: "show-view", view }]);
    set({ sheet: null });
    // On a phone, the toolbar would take the room that the view needs.
    if (view && !state.embeddedControls) requiredElement("work").scrollIntoView({ block: "start" });
  });
}

/**
 * Undoes or redoes one step. That is instant, unless the step was loaded from the browser's storage and Python has yet
 * to migrate it to the current format.
 * @param {Direction} direction
 * @returns {Promise<void> | undefined} a promise only if it waits for Python, so that otherwise the queue does not wait
 */
function stepThroughHistory(direction) {
  dismissMessage("news"); // A message about the last step is out of date once that step is undone.
  // A live class may undo something that is no part of the scene.
  if (direction === "undo" && interceptors.state.insteadOfUndo()) return;

  const { history } = state;
  const takeStep = () => {
    const scene = direction === "undo" ? history.undo(state.scene) : history.redo(state.scene);
    replaceScene(scene, [], null);
  };
  if (history.nextStep(direction)?.needsMigration) {
    return migrateNextStep(history, direction, state.scene).then(takeStep);
  }
  takeStep();
}

/**
 * Queues an action that undoes or redoes one step.
 * @param {Direction} direction
 */
export function undoOrRedo(direction) {
  enqueueUserAction(() => stepThroughHistory(direction));
}
