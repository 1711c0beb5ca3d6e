// @ts-check
// The page's main store, and the functions that derive from it what the page should show.
//
// The store holds the scene, which is one immutable value with all that a link or a saved file contains, and the rest
// of the page's state, such as the chosen tool. These terms are used throughout:
// - A panel is one plot of the plane with its own SVM. A scene has one or more, and one of them is active.
// - A view is a page of the side pane that explains something about the SVM. The scene names the open view.
// - A sheet is a dialog, such as Data, that covers the view in the side pane. It is no part of the scene.
// - A poll is a question that the students of a live class answer on their phones.

/** @import { AnswerRecord, Config, CurrentBuild, DisplaySettings, LessonDraft, Marking } from "../transport/protocol" */
/** @import { Mark, Poll, Scene, StudentTask } from "../transport/protocol" */
import { Store } from "../utilities/store.js";
import { History } from "./history.js";

/**
 * What a press on the plane does.
 * @typedef {"add" | "spray" | "flip" | "weigh" | "erase"} Tool
 */

/**
 * A continuous change that is under way, such as a drag of a point or of a slider. Each is a new object.
 * @typedef {object} ActiveGesture
 * @property {number} [point] the ID of the point that is dragged, if any
 */

/**
 * The open build of a lesson. `visit` is a new symbol whenever a step is entered, and stays through the step's builds.
 * @typedef {CurrentBuild & { visit: symbol }} VisitedLesson
 */

/**
 * @typedef {object} OpenPoll
 * @property {Poll["kind"]} kind what the students give as their answer
 * @property {Poll["stage"]} stage whether they are answering, see the tally of all answers, or see the right answer
 * @property {boolean} isStandalone true for the teacher's own question, and false for a lesson's
 * @property {Mark[]} marks the students' answers, as they are drawn on the active panel
 */

/**
 * @typedef {object} PageState
 * @property {Scene} scene the scene on the screen. Change it by edits, so that undo works.
 * @property {History} history the undo history of that scene
 * @property {Tool} tool
 * @property {number} target the index of the class that the user chose for new points. That class may be gone since.
 * @property {string | null} sheet the name of the open sheet
 * @property {ActiveGesture | null} gesture
 * @property {VisitedLesson | null} lesson
 * @property {Scene | null} parked the user's own scene, set aside while a lesson's or a live class's is on the screen
 * @property {History | null} parkedHistory the undo history of the parked scene
 * @property {Scene | null} ownData the data that the user has loaded during the lesson, for its steps to run on
 * @property {string[] | null} embeddedControls if the page is embedded in another, the controls that were chosen for
 * it. An empty list leaves the choice to the page.
 * @property {StudentTask["activity"] | null} activity what the students are doing, if this page leads a live class
 * @property {OpenPoll | null} poll the question that is open in that class
 * @property {{ history: History, stepCount: number } | null} lastRemoval the undo history and its number of steps to
 * undo, at the moment when the teacher last removed a student from that class
 * @property {AnswerRecord} [answers] the user's answers to the questions in lessons
 * @property {LessonDraft} [draft] the lesson that the user is writing
 * @property {boolean} isEditing whether the lesson editor is open
 * @property {Marking | null} marking the homework files that the user has dropped for marking
 */

/** @typedef {PageState & Omit<DisplaySettings, "symbols">} State */

/** The server's settings, such as its limits and its lists of kernels and views. Its first reply fills them in. */
export const config = /** @type {Config} */ ({});

/** It lacks the scene, which comes with the server's first reply, before any listener needs it. */
const initialState = /** @type {State} */ ({
  history: new History(),
  tool: "add",
  target: 1,
  sheet: null,
  theme: "light",
  notation: "w",
  presenting: false,
  magnification: 1,
  gesture: null,
  lesson: null,
  parked: null,
  parkedHistory: null,
  ownData: null,
  embeddedControls: null,
  activity: null,
  poll: null,
  lastRemoval: null,
  isEditing: false,
  marking: null,
});

export const { state, set, subscribe } = new Store(initialState);

/** The first change of a drag starts the gesture. The second is the point's first move, which makes undo possible. */
const DRAG_CHANGES_TO_REPORT = 2;

/**
 * Calls the listener after every change of the state, except during the drag of a point, of which it hears only the
 * start and the end. This keeps a drag fast, and suits parts of the page that do not depend on where a point is.
 * @param {() => void} listener
 */
export function subscribeOutsideDrags(listener) {
  let changesDuringDrag = 0;
  subscribe(() => {
    const isDraggingPoint = state.gesture?.point !== undefined;
    changesDuringDrag = isDraggingPoint ? changesDuringDrag + 1 : 0;
    if (changesDuringDrag <= DRAG_CHANGES_TO_REPORT) listener();
  });
}

// The user's work

/** Returns the user's own scene and its undo history, whether they are on the screen or parked. */
export function userSceneAndHistory() {
  return {
    scene: state.parked ?? state.scene,
    history: state.parkedHistory ?? state.history,
  };
}

/** Returns whether removing a student is the last thing that the teacher did, so that undo lets the student back in. */
export function canUndoRemoval() {
  const { lastRemoval, history } = state;
  return lastRemoval?.history === history && lastRemoval.stepCount === history.steps("undo").length;
}

// The display settings

/**
 * Returns the display settings that Python needs for its replies.
 * @returns {DisplaySettings}
 */
export function currentStyle() {
  const { theme, notation, presenting, magnification } = state;
  return { theme, notation, symbols: state.lesson?.symbols ?? null, presenting, magnification };
}

// What an open question hides

/** Returns the kind of the open poll if its right answer has not been revealed, and null otherwise. */
function unrevealedPollKind() {
  const { poll } = state;
  return poll && poll.stage !== "answer" ? poll.kind : null;
}

/**
 * Returns what the panels must hide, because it is the answer to an open question: the whole solution while students
 * draw a boundary, or the support vectors while they pick points. It returns null if nothing is hidden.
 * @returns {"support" | "solution" | null}
 */
export function hiddenAnswer() {
  const pollKind = unrevealedPollKind();
  if (pollKind === "line") return "solution";
  if (pollKind === "points" || state.lesson?.picking) return "support";
  return null;
}

/** Returns whether the panels show their numbers. A lesson may hide them, and so does a poll that asks for a number. */
export function showsReadout() {
  const isAllowedByLesson = state.lesson?.readout ?? true;
  return isAllowedByLesson && unrevealedPollKind() !== "number";
}

// The task and its classes

/**
 * Returns the scene's task, with classification told apart by whether there are two classes or many.
 * @param {Scene} scene
 * @returns {"two" | "many" | "regress" | "novelty"}
 */
export function sceneTaskMode({ task, classes }) {
  if (task !== "classify") return task;
  return classes.length === 2 ? "two" : "many";
}

/**
 * Returns the task as one panel shows it. It is the scene's, except that a panel which shows one pair out of many
 * classes counts as having two.
 * @param {Scene} scene
 * @param {Scene["panels"][number]} panel
 */
export function panelTaskMode(scene, { pair }) {
  const mode = sceneTaskMode(scene);
  const showsExistingPair = pair && Math.max(...pair) < scene.classes.length;
  return mode === "many" && showsExistingPair ? "two" : mode;
}

/**
 * Returns the class index that new points get. It is the last class if the chosen one is gone, and 0 without classes.
 */
export function chosenClass() {
  const { task, classes } = state.scene;
  if (task !== "classify") return 0;
  return Math.min(state.target, classes.length - 1);
}
