// @ts-check
// Starts the whole page, in the installed app and in the static site. It sends Python the page's link and what the
// browser has kept from before. From the reply it takes the configuration and the first scene, and then starts each
// part of the page.

/** @import { ReactNode } from "react" */
/** @import { Scene, StartReply } from "../transport/protocol" */
/** @import { Transport } from "../transport/transport" */
import { startAddressBar } from "../input/address-bar.js";
import { download } from "../input/downloads.js";
import { startExplanations } from "../input/explanations.js";
import { offerToRestoreAnswers } from "../input/forget-answers.js";
import { listenToKeys, startKeyboard } from "../input/keyboard.js";
import { startFileOpening } from "../input/open-files.js";
import { startPageActions } from "../input/page-actions.js";
import { listenToPointer } from "../input/pointer.js";
import { isDrawingCharts } from "../pane/chart.js";
import { figures, isDrawing3dFigures, start3dFigures } from "../pane/figure-3d.js";
import { startHighlightRows } from "../pane/highlight-rows.js";
import { startSlides } from "../pane/lesson-card-layout.js";
import { startLessonPictures } from "../pane/lesson-pictures.js";
import { startMagnification } from "../pane/magnification.js";
import { isFetchingNotes } from "../pane/notes-loader.js";
import { LessonNotes, startNotes } from "../pane/print-notes.js";
import { Editor, editorPane, LessonCard, lessonCard, SidePane, sidePane, startPanes } from "../pane/side-pane.js";
import { isPlaying, startPlayer } from "../pane/slider-player.js";
import { startBar } from "../pane/toolbar.js";
import { isFetching, startFrames } from "../plane/frames.js";
import { startHighlightRings } from "../plane/highlight-rings.js";
import { startLegend } from "../plane/legend.js";
import { startPointImages } from "../plane/point-image.js";
import { isPainting, panels, stage, startStage } from "../plane/stage.js";
import { hasPendingActions } from "../state/action-queue.js";
import { isAnimatingBuild } from "../state/build-animation.js";
import { openDatabase } from "../state/database.js";
import { enterEmbeddedMode, parseEmbedControls } from "../state/embedding.js";
import { History } from "../state/history.js";
import { offerLastScenes } from "../state/last-scenes.js";
import { showOpenedContent, startLessons } from "../state/lessons.js";
import { loadStoredFiles } from "../state/opened-files.js";
import { askPython, connection, RefusalError, setTransport } from "../state/python-requests.js";
import { loadTabHistories, startSaving } from "../state/saved-tab.js";
import { config, set, state } from "../state/store.js";
import { readUserRecords, syncUserRecordsAcrossTabs } from "../state/user-records.js";
import { readDisplaySettings, readTabRecord, syncDisplayAcrossTabs } from "../state/web-storage.js";
import { AlreadyReportedError, showMessage, showOffer } from "../utilities/messages.js";

/**
 * What differs between the installed app and the static site.
 * @typedef {object} PageHost
 * @property {Transport} transport carries requests to Python
 * @property {Promise<unknown>} layoutReady resolves when the page's elements are there
 * @property {(elementId: string, component: () => ReactNode) => void} mount renders a React component in an element
 * @property {() => Promise<void>} startClass starts a live class
 * @property {(userScene: Scene) => Promise<(() => void) | null>} prepareReturnToClass resolves to a function that
 *   takes the page back to the live class that this browser is in, or to null if it is in none
 */

/** Return whether the page has finished all of its work. Tests and benchmarks wait for this. */
function isIdle() {
  const isBusy =
    hasPendingActions() ||
    isFetching() ||
    isPainting() ||
    isDrawingCharts() ||
    isDrawing3dFigures() ||
    isPlaying() ||
    isAnimatingBuild() ||
    isFetchingNotes() ||
    sidePane.isBusy ||
    editorPane.isBusy ||
    lessonCard.isBusy;
  return !isBusy;
}

/**
 * Ask Python what the page starts with. Meanwhile wait for the layout, and open the browser's storage.
 * @param {string} link the fragment of the page's address
 * @param {string | null} savedTab the JSON that this tab saved before it was reloaded
 * @param {boolean} isEmbedded
 * @param {Promise<unknown>} layoutReady
 */
async function requestStart(link, savedTab, isEmbedded, layoutReady) {
  // The saved lesson may be one of the user's files, so in that case the request has to wait for them.
  if (savedTab) await loadStoredFiles();
  const request = askPython("start", { kept: savedTab, link, ...readUserRecords() });
  const otherWork = [layoutReady];
  if (!savedTab) otherWork.push(loadStoredFiles());
  if (!isEmbedded) otherWork.push(openDatabase());
  const [reply] = await Promise.all([request, ...otherWork]);
  return reply;
}

/**
 * Start the parts that every page has. They subscribe to the state, and are later called, in this order.
 * @param {PageHost} host
 */
function startParts(host) {
  stage.watch("newestPanel", listenToPointer);
  stage.watch("newestPanel", listenToKeys);
  startExplanations(); // It comes before the parts whose labels it explains.
  startBar();
  startLegend();
  startStage();
  startFrames();
  startPanes();
  host.mount("pane-body", SidePane);
  host.mount("lesson-body", LessonCard);
  host.mount("editor-body", Editor);
  host.mount("notes", LessonNotes);
  startPlayer();
  startLessons();
  startHighlightRings();
  startHighlightRows();
  startPointImages();
  start3dFigures();
  startMagnification();
  startSlides();
  startLessonPictures();
  startNotes();
  syncUserRecordsAcrossTabs();
  startFileOpening();
  startPageActions(host.startClass);
  startKeyboard();
}

/**
 * Set the page's first state, which makes every part render.
 * @param {StartReply} reply
 * @param {{ history: History, parkedHistory: History | null }} histories
 */
function showFirstScene(reply, histories) {
  set({
    ...readDisplaySettings(),
    ...histories,
    answers: reply.answers,
    draft: reply.draft,
    isEditing: Boolean(reply.lesson?.place.draft_text),
    presenting: reply.presenting,
    scene: reply.scene,
    parked: reply.parked,
    ownData: reply.own_data,
    lesson: reply.lesson ? { ...reply.lesson, visit: Symbol() } : null,
  });
  if (reply.opened) showOpenedContent(reply.opened); // The link names a scene or a lesson.
  if (reply.problem) showMessage(reply.problem, "mistakes");
}

/**
 * Offer to download a saved scene that the server cannot read, so that the user does not lose it.
 * @param {string} reason
 * @param {string} savedTab
 */
function offerUnreadableScene(reason, savedTab) {
  const saveAsFile = () => download("svm-scene.json", JSON.stringify(JSON.parse(savedTab).scene));
  showOffer(`Your last scene could not be restored. ${reason}`, "Save it as a file", saveAsFile);
}

/**
 * Show the server's notice, and offer any earlier work that the browser still has.
 * @param {StartReply} reply
 * @param {string | null} savedTab
 * @param {string} link
 */
function showStartMessages({ notice, unreadable, opened }, savedTab, link) {
  offerToRestoreAnswers();
  if (notice) showMessage(notice, "offer");
  if (unreadable && savedTab) offerUnreadableScene(unreadable, savedTab);
  const hasFollowedLink = link !== "" && opened !== null;
  if (!savedTab && !hasFollowedLink) offerLastScenes();
}

/**
 * Start the whole page.
 * @param {PageHost} host
 */
export async function startPage(host) {
  setTransport(host.transport);

  // An embedded page shows its link and saves nothing: all frames of one page share the tab's storage and its history.
  const link = location.hash;
  const embeddedControls = parseEmbedControls(link);
  const isEmbedded = embeddedControls !== null;
  const savedTab = isEmbedded ? null : readTabRecord();
  if (isEmbedded) enterEmbeddedMode("frame", embeddedControls);

  const reply = await requestStart(link, savedTab, isEmbedded, host.layoutReady);
  Object.assign(config, reply.config);
  const histories = await loadTabHistories(savedTab, reply);
  const returnToClass = isEmbedded ? null : await host.prepareReturnToClass(reply.parked ?? reply.scene);

  window.svmExplorer = { state, panels, figures, idle: isIdle }; // This lets tests and benchmarks look in.
  startParts(host);
  showFirstScene(reply, histories);

  if (isEmbedded) {
    addEventListener("hashchange", () => location.reload());
    set({ presenting: state.lesson !== null, history: new History() });
    return;
  }
  startSaving();
  syncDisplayAcrossTabs();
  startAddressBar();
  if (returnToClass) returnToClass();
  showStartMessages(reply, savedTab, link);
}

/**
 * Tell the user why `startPage` has failed. An error in the page's own code is thrown again.
 * @param {unknown} error
 */
export function reportFailedStart(error) {
  if (error instanceof RefusalError) {
    showMessage(`The page could not start. ${error.message}`, "mistakes");
  } else if (error instanceof AlreadyReportedError) {
    // Python is out of reach, and the user has been told. Start again when it is back.
    connection.watch("returnedAt", () => location.reload());
  } else {
    throw error;
  }
}
