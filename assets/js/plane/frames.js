// @ts-check
// Fetches the panels' frames from Python. A "frame" is all that one panel shows: its picture, controls and numbers.
//
// An "interactive" request has little time, so that it keeps up with a drag. Only one is in flight, and the next is for
// the newest scene, so answers cannot overtake each other. If an interactive frame says that it is unfinished, a "full"
// request fetches the rest on the side, once the user has let go.

import { hidesPanels } from "../state/layout.js";
import { askPython, connection } from "../state/python-requests.js";
import { DEPENDS_ON_WHOLE_SCENE, haveSameItems, isReplyStillValid } from "../state/reply-validity.js";
import { state } from "../state/store.js";
/** @import { SceneDependencies } from "../state/reply-validity.js" */
/** @import { Canvas, Frame, Scene } from "../transport/protocol" */
/** @import { Panel } from "./panel.js" */
/** @import { Picture } from "./picture.js" */
import { dismissMessage, showError } from "../utilities/messages.js";
import { Store } from "../utilities/store.js";
import { decodePicture } from "./picture.js";
import { paintNow, panels, repaint, stage } from "./stage.js";

/**
 * @typedef {object} FrameQuestion what one panel's frame is asked for
 * @property {Scene} scene
 * @property {Canvas} canvas the panel's window and size
 * @property {unknown[]} style the settings of the page that a frame depends on
 * @property {SceneDependencies} reads the parts of the scene that the answer depends on. Until it has come, this
 *   is `DEPENDS_ON_WHOLE_SCENE`.
 */

/** @typedef {Frame & { question: FrameQuestion, picture: Picture }} ReceivedFrame `picture` is `layers`, decoded */

/** How many full requests in a row the button "Go on" gives to a fit that stopped early. */
const GO_ON_ROUNDS = 5;

/** Whether a request of each kind is waiting for its answer. */
const inFlight = new Store({ interactive: false, full: false });

/** Phones tell the students the α of the points that they place. */
const wantsAlpha = () => state.activity === "place";
const currentStyle = () => [
  state.notation,
  JSON.stringify(state.lesson?.symbols ?? null),
  state.magnification,
  wantsAlpha(),
];

/** Returns the panels that the page means to show. The browser may have yet to lay some of them out. */
const unhiddenPanels = () => (hidesPanels() ? [] : panels.filter((panel) => !panel.node.hidden));
const laidOutPanels = () => unhiddenPanels().filter((panel) => panel.isLaidOut);

/** Returns whether an interactive request is in flight. */
export const isInteractiveRequestInFlight = () => inFlight.state.interactive;

/** Returns whether any frame is on its way, or will be asked for once its panel is laid out. */
export function isFetching() {
  return inFlight.state.interactive || inFlight.state.full || unhiddenPanels().some((panel) => !panel.isLaidOut);
}

/** Starts keeping every panel's frame up to date. */
export function startFrames() {
  stage.watch("plotSize", fetchWhatIsMissing);
  // When the server is back after a break, any request since then may have failed.
  connection.watch("returnedAt", () => {
    dismissMessage("problem");
    for (const panel of panels) panel.lastQuestion = null;
    fetchWhatIsMissing();
  });
}

/**
 * Gives more time to a panel's fit that stopped early.
 * @param {Panel} panel
 */
export function continueFit(panel) {
  setExtraRounds(panel, GO_ON_ROUNDS);
  repaint([panel]);
  fetchWhatIsMissing();
}

/**
 * Shows a frame that was computed beforehand for the present scene. It stays until Python's answer comes.
 * @param {Canvas} canvas what the frame was computed for, which need not match the panel's size
 * @param {Frame} frame
 */
export function showPreparedFrame(canvas, frame) {
  const panel = panels[canvas.panel];
  const question = { scene: state.scene, canvas, style: currentStyle(), reads: frame.reads };
  storeFrame(panel, { ...frame, unfinished: false }, question);
  repaint([panel]);
}

/** Starts an interactive request for the outdated panels, and a full one for the first that is unfinished. */
function fetchWhatIsMissing() {
  if (!inFlight.state.interactive) {
    const outdated = laidOutPanels().filter((panel) => !isUpToDate(panel, panel.lastQuestion));
    if (outdated.length > 0) fetchInteractiveFrames(outdated);
  }
  if (!inFlight.state.full && !state.gesture) {
    const unfinished = laidOutPanels().find(needsFullFrame);
    if (unfinished) fetchFullFrame(unfinished);
  }
}

/** @param {Panel} panel */
function needsFullFrame(panel) {
  return Boolean(panel.frame?.unfinished && isUpToDate(panel, panel.frame.question));
}

/**
 * Returns whether the answer to an earlier question is still the right one for the panel as it is now.
 * @param {Panel} panel
 * @param {FrameQuestion | null} question
 */
function isUpToDate({ viewport }, question) {
  if (!question) return false;
  const { canvas } = question;
  return (
    haveSameItems(question.style, currentStyle()) &&
    haveSameItems([canvas.width, canvas.height], [viewport.plot.width, viewport.plot.height]) &&
    haveSameItems(canvas.window.x, viewport.window.x) &&
    haveSameItems(canvas.window.y, viewport.window.y) &&
    isReplyStillValid(question.reads, question.scene, state.scene)
  );
}

/**
 * Returns the question for a panel as it is now.
 * @param {Panel} panel
 * @returns {FrameQuestion}
 */
function makeQuestion({ index, viewport }) {
  const [left, right] = viewport.window.x;
  const [bottom, top] = viewport.window.y;
  const { width, height } = viewport.plot;
  /** @type {Canvas} */
  const canvas = { panel: index, window: { x: [left, right], y: [bottom, top] }, width, height };
  return { scene: state.scene, canvas, style: currentStyle(), reads: DEPENDS_ON_WHOLE_SCENE };
}

/**
 * Sends one request for several questions, which must all be about the same scene.
 * @param {FrameQuestion[]} questions
 * @param {{ interactive: boolean, go_on: boolean }} effort
 */
function askForFrames(questions, effort) {
  const canvases = questions.map((question) => question.canvas);
  return askPython("frames", { scene: questions[0].scene, canvases, ...effort, alpha: wantsAlpha() });
}

/**
 * Fetches and paints interactive frames. They are painted even if the scene has moved on, since they are the newest.
 * @param {Panel[]} outdatedPanels
 */
async function fetchInteractiveFrames(outdatedPanels) {
  inFlight.set({ interactive: true });
  const questions = outdatedPanels.map(makeQuestion);
  for (const [index, panel] of outdatedPanels.entries()) panel.lastQuestion = questions[index];

  const updatedPanels = [];
  try {
    const { frames } = await askForFrames(questions, { interactive: true, go_on: false });
    for (const [index, panel] of outdatedPanels.entries()) {
      questions[index].reads = frames[index].reads;
      if (!panels.includes(panel)) continue; // The user has removed it meanwhile.
      storeFrame(panel, frames[index], questions[index]);
      setExtraRounds(panel, 0);
      updatedPanels.push(panel);
    }
  } catch (error) {
    showError(error);
  }
  inFlight.set({ interactive: false });
  fetchWhatIsMissing(); // This comes first, so that Python works while the page paints.
  for (const panel of updatedPanels) paintNow(panel);
}

/**
 * Fetches a panel's full frame, and paints it unless the panel has changed meanwhile.
 * @param {Panel} panel
 */
async function fetchFullFrame(panel) {
  inFlight.set({ full: true });
  const question = makeQuestion(panel);
  const { extraRounds } = panel;
  if (panel.frame) panel.frame.unfinished = false; // so that it is not asked for again, even if this request fails

  let isUpdated = false;
  try {
    const { frames } = await askForFrames([question], { interactive: false, go_on: extraRounds > 0 });
    question.reads = frames[0].reads;
    if (panels.includes(panel)) isUpdated = acceptFullFrame(panel, frames[0], question, extraRounds);
  } catch (error) {
    showError(error);
  }
  inFlight.set({ full: false });
  fetchWhatIsMissing();
  if (isUpdated) paintNow(panel);
}

/**
 * Gives a full frame to its panel if it is still up to date, and returns whether it was.
 * @param {Panel} panel
 * @param {Frame} frame
 * @param {FrameQuestion} question
 * @param {number} extraRounds those that the panel had when it asked
 */
function acceptFullFrame(panel, frame, question, extraRounds) {
  const isStillRight = isUpToDate(panel, question);
  // A full frame may depend on more of the scene than the interactive one did. So the interactive one's question no
  // longer says whether the panel is up to date, unless a newer interactive one is still unanswered.
  const hasUnansweredQuestion = panel.lastQuestion?.reads === DEPENDS_ON_WHOLE_SCENE;
  if (!hasUnansweredQuestion) panel.lastQuestion = isStillRight ? question : null;
  if (!isStillRight) return false;
  storeFrame(panel, frame, question);
  setExtraRounds(panel, frame.can_go_on ? Math.max(extraRounds - 1, 0) : 0);
  return true;
}

/**
 * @param {Panel} panel
 * @param {Frame} frame
 * @param {FrameQuestion} question
 */
function storeFrame(panel, frame, question) {
  panel.frame = { ...frame, question, picture: decodePicture(frame.layers) };
}

/**
 * Sets how many more full requests the panel's fit may get. While there are any, its frame counts as unfinished.
 * @param {Panel} panel
 * @param {number} rounds
 */
function setExtraRounds(panel, rounds) {
  panel.extraRounds = rounds;
  if (!panel.frame || rounds === 0) return;
  panel.frame = { ...panel.frame, unfinished: true, status: "provisional", can_go_on: false };
}
