// @ts-check
// The actions of the buttons that take the scene out of the page, as a link or as a file. A button names its action in
// `data-action`, and the handler gets its `data-value`; see actions.js.
//
// A panel shows more of the plane than the scene's `window` (its range of x and y) wherever their shapes differ. So
// before each export the window is widened to hold all the points that the user can see.

/** @import { FigureRequest, Scene } from "../transport/protocol" */
/** @import { PageActions } from "./actions.js" */
import { panels } from "../plane/stage.js";
import { editsToHoldVisiblePoints } from "../plane/widen-window.js";
import { enqueueUserAction } from "../state/action-queue.js";
import { askPython } from "../state/python-requests.js";
import { applyEditsNow } from "../state/scene-changes.js";
import { state } from "../state/store.js";
import { showError, showMessage } from "../utilities/messages.js";
import { download, saveFigure, saveHandout, savePlane, saveScene, saveView } from "./downloads.js";
import { offerEmbedding, offerLink, offerText, showRoomAddress } from "./links.js";

/** Widens the scene's window to hold all the points that are visible. Call it only from a queued action. */
export function widenWindowToVisiblePoints() {
  applyEditsNow(editsToHoldVisiblePoints(state.scene, panels));
}

/**
 * Queues an action that starts an export. The export gets the scene as it is after all earlier actions. It then runs in
 * the background, so later actions do not wait for it.
 * @param {(scene: Scene) => unknown} runExport
 */
export function enqueueExport(runExport) {
  enqueueUserAction(() => {
    widenWindowToVisiblePoints();
    const result = runExport(state.scene);
    Promise.resolve(result).catch(showError);
  });
}

/**
 * Queues the export of a link or a file that holds the scene's points. The Exercise dialog shows points that are not in
 * the scene, so while it is open the user is told that those were not exported.
 * @param {(scene: Scene) => unknown} runExport
 */
function enqueueSceneExport(runExport) {
  enqueueExport(async (scene) => {
    const showsExercise = state.sheet === "exercise";
    await runExport(scene);
    if (showsExercise) showMessage("This holds the plane. To share the exercise, first choose “Put it on the plane”.");
  });
}

/**
 * Returns the scene without its view if a dialog (`state.sheet`) covers that view, since the user then sees only the
 * plane.
 * @param {Scene} scene
 */
function withoutCoveredView(scene) {
  return state.sheet ? { ...scene, view: null } : scene;
}

/**
 * Queues the download of a text that Python writes from the scene. While the string kernel's view is visible, the text
 * is about that view's strings, and otherwise it is about the points.
 * @param {"csv" | "script"} route which text to ask for: a table of the data, or a Python script that fits the SVM
 * @param {{ points: string, strings: string }} fileNames the file's name in each of the two cases
 */
function saveText(route, fileNames) {
  enqueueSceneExport(async (pageScene) => {
    const scene = withoutCoveredView(pageScene);
    const { text, warning } = await askPython(route, { scene });
    const fileName = scene.view === "strings" ? fileNames.strings : fileNames.points;
    download(fileName, text);
    if (warning) showMessage(warning);
  });
}

/** @satisfies {Partial<PageActions>} */
export const EXPORT_ACTIONS = {
  link: () => enqueueSceneExport(offerLink),
  embed: () => enqueueSceneExport(offerEmbedding),
  room: showRoomAddress, // the app's address on the local network, not the invitation to a live class
  "save-scene": () => enqueueSceneExport(saveScene),
  "save-csv": () => saveText("csv", { points: "svm-points.csv", strings: "svm-strings.csv" }),
  "save-script": () => saveText("script", { points: "svm_panel.py", strings: "svm_strings.py" }),
  "save-handout": () => enqueueSceneExport((scene) => saveHandout(withoutCoveredView(scene))),
  "save-figure": (what) => enqueueExport((scene) => saveFigure(scene, /** @type {FigureRequest["what"]} */ (what))),
  // These two are for a view's buttons, which hold the text itself as their argument.
  "save-table": (csv) => download("svm-table.csv", csv),
  copy: (text) => offerText(text).catch(showError),
  "save-plane": () => enqueueExport(savePlane),
  "save-view": (format) => enqueueExport(() => saveView(format)),
};
