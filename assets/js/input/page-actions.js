// @ts-check
// The actions of the buttons that the full app has and the notebook widget lacks. A button names its action in
// `data-action`, and the handler gets its `data-value`; see actions.js. This module has the actions on the scene, the
// side pane and the display, and adds those of export-actions.js and lesson-actions.js.
//
// A panel is one plot of the plane. A view is a page of the side pane, and a sheet is a dialog that covers the view.

import { element } from "../dom.js";
import { replayLiftAnimation } from "../pane/figure-3d.js";
/** @import { Panel } from "../plane/panel.js" */
/** @import { Mode, Scene } from "../transport/protocol" */
/** @import { PageActions } from "./actions.js" */
/** @import { TableUse } from "./open-files.js" */
import { togglePlayback } from "../pane/slider-player.js";
import { enqueueUserAction } from "../state/action-queue.js";
import { currentPaneLayout, openViewName } from "../state/layout.js";
import { selectPointEdits } from "../state/point-edits.js";
import { askPython } from "../state/python-requests.js";
import { applyReaction, enqueueEdit, setOptionEdit, showView } from "../state/scene-changes.js";
import { config, set, state } from "../state/store.js";
import { chooseDisplaySetting } from "../state/web-storage.js";
import { dismissMessage, showError, showMessage } from "../utilities/messages.js";
import { chooseClass, startActions } from "./actions.js";
import { EDITOR_ACTIONS } from "./editor-actions.js";
import { EXPORT_ACTIONS, enqueueExport, widenWindowToVisiblePoints } from "./export-actions.js";
import { chooseLabels, chooseLayerSet, toggleLayer } from "./layers-menu.js";
import { LESSON_ACTIONS } from "./lesson-actions.js";
import { chooseFile } from "./open-files.js";
import { readAwaitedBuild } from "./publishing/storage.js";

/** The option in which Python stores the user's example while a view has replaced it with one of its own. */
const SET_ASIDE_OPTION = "example-set-aside";

/**
 * Has Python convert the scene to another task, such as regression.
 * @param {Mode} mode
 */
function changeTask(mode) {
  enqueueUserAction(async () => {
    const reaction = await askPython("task", { scene: state.scene, mode });
    applyReaction(reaction);
  });
}

/**
 * Sets how the active panel combines many classes, or weighs them. If the task has no such setting, it is changed first.
 * @param {string} argument the setting's name and the choice, such as "multiclass ovr"
 */
function changeSetup(argument) {
  const [path, text] = argument.split(" ");
  enqueueUserAction(async () => {
    if (path === "multiclass" || state.scene.task !== "classify") {
      applyReaction(await askPython("task", { scene: state.scene, mode: path === "multiclass" ? "many" : "two" }));
    }
    applyReaction(await askPython("parameter", { scene: state.scene, panel: state.scene.active, path, text }));
  });
}

/** Opens the dialog for a picture of the plane. While a view is open, it first asks which of the two is meant. */
function savePicture() {
  enqueueUserAction(() => {
    if (state.sheet || currentPaneLayout() === "closed") {
      toggleSheet("figure");
      return;
    }
    const formats = ["png", "svg", "html"].map((format) =>
      element("button", { "data-action": "save-view", "data-value": format }, format.toUpperCase()),
    );
    const plane = element("button", { "data-action": "sheet", "data-value": "figure" }, "The plane instead…");
    for (const button of [...formats, plane]) button.onclick = () => setTimeout(() => dismissMessage("picture"));
    showMessage("Save the open view as", "picture", ...formats, plane);
    formats[0].focus();
  });
}

/** Has Python add a class to the scene, and chooses it for new points. */
function addClass() {
  enqueueUserAction(async () => {
    const reaction = await askPython("add-class", { scene: state.scene });
    applyReaction(reaction);
    chooseClass(state.scene.classes.length - 1);
  });
}

/** Has Python set up several panels that show different kernels side by side, or go back to one panel. */
function compareKernels() {
  enqueueUserAction(async () => {
    const reaction = await askPython("compare", { scene: state.scene });
    applyReaction(reaction);
  });
}

/** Adds a copy of the active panel, unless the scene has as many panels as are allowed. */
function addPanel() {
  enqueueEdit((scene) => (scene.panels.length < config.limits.panels ? [{ kind: "add-panel" }] : []));
}

/**
 * Opens a 3D view of a panel: its points lifted into the kernel's feature space if that can be drawn, and otherwise the
 * surface of its decision function.
 * @param {Panel} panel
 */
function showIn3d(panel) {
  showView(panel.frame?.liftable ? "lift" : "surface");
}

/**
 * Opens a sheet, or closes it if it is open.
 * @param {string} sheetName
 */
function toggleSheet(sheetName) {
  enqueueUserAction(() => {
    // The panels shrink beside the sheet, but the exported figure is to have the points that were visible before.
    if (sheetName === "figure") widenWindowToVisiblePoints();
    const isOpen = state.sheet === sheetName;
    set({ sheet: isOpen ? null : sheetName });
  });
}

/** Closes the open sheet, or else the open view. */
function closePane() {
  if (state.sheet) {
    enqueueUserAction(() => set({ sheet: null }));
  } else if (state.scene.options[SET_ASIDE_OPTION]) {
    // The view has replaced the user's example, which only Python can bring back.
    enqueueUserAction(async () => {
      const reaction = await askPython("show", { scene: state.scene, view: null });
      applyReaction(reaction);
    });
  } else {
    showView(null);
  }
}

/**
 * Changes how the open view and the panels share the screen. The choice is stored for each view, among the scene's
 * options.
 * @param {(currentLayout: string) => string | null} chooseLayout returns the new layout, or null for the view's default
 */
function changeLayout(chooseLayout) {
  enqueueEdit(() => {
    const layout = chooseLayout(currentPaneLayout());
    return [setOptionEdit(`stage-${openViewName()}`, layout)];
  });
}

/** Swaps which takes most of the room: the panels ("plane"), or the view's figure. */
function swapPanelsAndFigure() {
  changeLayout((currentLayout) => (currentLayout === "plane" ? "figure" : "plane"));
}

/** Hides the panels so that the view's figure is alone on the screen, or brings them back. */
function toggleFigureAlone() {
  changeLayout((currentLayout) => (currentLayout === "alone" ? null : "alone"));
}

/**
 * Shows the browser's file dialog.
 * @param {string} tableUse what a table is to be opened as, or empty for the default
 */
function openFileDialog(tableUse) {
  if (tableUse === "") chooseFile();
  else chooseFile(/** @type {TableUse} */ (tableUse));
}

/** Enters or leaves presenter mode, and full screen with it. Presenter mode also works where full screen is refused. */
function togglePresenterMode() {
  set({ presenting: !state.presenting });
  if (state.presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/**
 * Opens the dialog that builds the static site. Its modules are loaded only now, since most sessions never need them.
 * @param {Scene} scene
 */
async function openPublishDialog(scene) {
  const module = await import("./publishing/dialog.js");
  await module.openPublishDialog(scene);
}

/** Goes on waiting for the site that this tab was building when it was reloaded, if it was building one. */
async function resumeSiteBuild() {
  const buildId = readAwaitedBuild();
  if (!buildId) return;
  const module = await import("./publishing/build.js");
  module.resumeBuild(buildId);
}

/** @type {Omit<PageActions, "start-class">} */
const PAGE_ACTIONS = {
  task: (mode) => changeTask(/** @type {Mode} */ (mode)),
  setup: changeSetup,
  "add-class": addClass,
  select: (pointId) => enqueueEdit((scene) => selectPointEdits(scene, Number(pointId))),
  "open-file": openFileDialog,

  compare: compareKernels,
  "add-panel": addPanel,
  "remove-panel": (_, { index }) => enqueueEdit({ kind: "remove-panel", panel: index }),
  "show-3d": (_, panel) => showIn3d(panel),
  layer: toggleLayer,
  labels: chooseLabels,
  "layer-set": chooseLayerSet,

  view: showView,
  sheet: toggleSheet,
  "close-pane": closePane,
  swap: swapPanelsAndFigure,
  alone: toggleFigureAlone,
  play: togglePlayback, // steps through the values of one of the view's sliders
  animate: replayLiftAnimation, // animates a 3D figure, starting from the flat plane

  theme: (theme) => chooseDisplaySetting({ theme: theme === "dark" ? "dark" : "light" }),
  notation: (notation) => chooseDisplaySetting({ notation: notation === "beta" ? "beta" : "w" }),
  present: togglePresenterMode,

  picture: savePicture,
  publish: () => enqueueExport(openPublishDialog),
  ...EXPORT_ACTIONS,
  ...LESSON_ACTIONS,
  ...EDITOR_ACTIONS,
};

/**
 * Makes all the buttons of the full app work. Call it once, when the page starts.
 * @param {() => Promise<void>} startClass loads the modules for a live class, and starts one
 */
export function startPageActions(startClass) {
  startActions({ ...PAGE_ACTIONS, "start-class": () => enqueueUserAction(startClass) });
  if (!state.embeddedControls) resumeSiteBuild().catch(showError);
  // The user can leave full screen without the button, as with Escape. That ends presenter mode too.
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) set({ presenting: false });
  });
}
