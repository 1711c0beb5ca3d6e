// @ts-check
// Enters lessons, moves through them and leaves them. Python decides where each move leads
// (explorer/lessons/course.py), and this module puts the result on the page.
//
// A lesson is a sequence of steps, and each step has one or more builds, as on a slide that is revealed piece by piece.
// A `LessonPosition` names one build. Its `own` flag says that the lesson runs on the user's data instead.
// While a lesson's scene is on the screen, the user's own scene and its undo history are "parked" in the page's state.
//
// Some functions here add an action to the action queue. The others are to be called from an action that is running.

/** @import { OpenReply, BuildWithScene, LessonPosition, Reaction, Scene } from "../transport/protocol" */
/** @import { VisitedLesson } from "./store.js" */
import { showMessage } from "../utilities/messages.js";
import { actionQueue, enqueueUserAction } from "./action-queue.js";
import { finishBuildAnimation, playBuildEdits } from "./build-animation.js";
import { History } from "./history.js";
import { interceptors } from "./interceptors.js";
import {
  forgetEditedSteps,
  offerLessonScene,
  rememberOpenStep,
  stepKey,
  takeEditedStep,
  withdrawLessonSceneOffer,
} from "./lesson-work.js";
import { askPython } from "./python-requests.js";
import { applyEditsNow, sceneChanges } from "./scene-changes.js";
import { migrateAllSteps } from "./scene-migration.js";
import { set, state, userSceneAndHistory } from "./store.js";
import { storeRecordsFromReaction } from "./user-records.js";

/**
 * How many builds to move from a place: -1 is the one before, 1 is the next, and 0 opens the place itself afresh.
 * @typedef {-1 | 0 | 1} BuildOffset
 */

/**
 * Which data a lesson's steps run on.
 * @typedef {object} LessonData
 * @property {Scene | null} ownData the data that the user has loaded during the lesson
 * @property {boolean} usesOwnData whether the steps run on the user's data
 */

/**
 * Shows the scene of a lesson or of a live class, and parks the user's own. Call it only from a queued action.
 * @param {Scene} scene
 * @param {History} history the undo history of that scene
 * @param {VisitedLesson | null} lesson null for a class's scene
 */
export function showInPlaceOfOwnScene(scene, history, lesson) {
  const userWork = userSceneAndHistory();
  set({
    scene,
    history,
    lesson,
    parked: userWork.scene,
    parkedHistory: userWork.history,
    sheet: null,
    tool: "add",
    gesture: null,
  });
}

/** Brings back the user's parked scene and its undo history, if there is one. Call it only from a queued action. */
export function returnToOwnScene() {
  forgetEditedSteps();
  if (!state.parked) return;
  const { scene, history } = userSceneAndHistory();
  set({ scene, history, lesson: null, parked: null, parkedHistory: null, ownData: null, sheet: null, gesture: null });
}

/**
 * Leaves the lesson. If the user has edited its scene or loaded data in it, a message offers to go on with that scene.
 * Call it only from a queued action.
 */
export function leaveLesson() {
  const { scene, history, ownData, lesson } = state;
  returnToOwnScene();
  if (lesson && (history.canUndo || ownData)) offerLessonScene(scene);
}

/**
 * Shows a lesson's step. If the user edited that step earlier and left it at this build, it comes back as it was left.
 * @param {BuildWithScene} step
 */
function enterStep({ lesson, scene }) {
  const leavesAnotherStep = state.lesson && stepKey(state.lesson.place) !== stepKey(lesson.place);
  if (leavesAnotherStep) rememberOpenStep();
  const editedStep = takeEditedStep(lesson.place, lesson.edition);
  withdrawLessonSceneOffer();
  const visitedLesson = { ...lesson, visit: Symbol() };
  if (editedStep) showInPlaceOfOwnScene(editedStep.scene, editedStep.history, visitedLesson);
  else showInPlaceOfOwnScene(scene, new History(), visitedLesson);
}

/**
 * Moves to the build at an offset from a place. Within a step, Python sends the edits that lead there, so the user's
 * own changes to the scene stay. Another step replaces the whole scene. Call it only from a queued action.
 * @param {LessonPosition} place
 * @param {BuildOffset} offset
 */
export async function moveToBuild(place, offset) {
  const ownData = place.own ? (state.ownData ?? userSceneAndHistory().scene) : null;
  const { step, edits, glide } = await askPython("turn", { scene: state.scene, place, by: offset, own_data: ownData });
  if (!step) return; // There is nothing before the first lesson or after the last.
  if (!edits || !state.lesson) {
    enterStep(step);
    return;
  }
  await migrateAllSteps(state.history, state.scene); // The edits are made in every undo step too.
  set({ lesson: { ...step.lesson, visit: state.lesson.visit }, sheet: null });
  playBuildEdits(edits, glide);
}

/**
 * Stores the answers and the draft in Python's reply to a user's action, and opens any build that it names. If only the
 * words of the open build have changed, the user's changes to its scene stay. Call it only from a queued action.
 * @param {Reaction} reaction
 */
export async function applyLessonReaction(reaction) {
  const { place } = reaction;
  const turn = place && askPython("turn", { scene: state.scene, place, by: 0, own_data: null });
  // The records are stored first, so that they are kept even if the build cannot be opened.
  storeRecordsFromReaction(reaction);
  const step = (await turn)?.step;
  if (!step) return;
  const open = state.lesson;
  const isSameBuild = open?.place.name === step.lesson.place.name && open.place.step === step.lesson.place.step;
  if (isSameBuild && open.edition === step.lesson.edition) set({ lesson: { ...step.lesson, visit: open.visit } });
  else enterStep(step);
}

/**
 * Queues an action that moves to the build at an offset from a place.
 * @param {BuildOffset} offset
 * @param {(currentPlace: LessonPosition | undefined) => LessonPosition | undefined} chooseStart is called when the
 * action runs, with the open lesson's place. It returns the place to move from, or undefined to cancel the move.
 */
export function enqueueMoveToBuild(offset, chooseStart = (currentPlace) => currentPlace) {
  enqueueUserAction(() => {
    const start = chooseStart(state.lesson?.place);
    return start ? moveToBuild(start, offset) : undefined;
  });
}

/**
 * Queues the action of a button that moves through the lesson, such as Back or Next. A live class may use the press for
 * something else, such as showing the students' answers.
 * @param {BuildOffset} offset
 */
export function pressLessonButton(offset) {
  enqueueMoveToBuild(offset, (currentPlace) => {
    const isHandledByClass = offset !== 0 && interceptors.state.insteadOfPageTurn(offset);
    return isHandledByClass ? undefined : currentPlace;
  });
}

/**
 * Queues an action that opens the first build of a step. If the open lesson runs on data that the user has loaded, so
 * does that step.
 * @param {string} lessonName
 * @param {number} step counted from 1
 */
export function goToStep(lessonName, step) {
  enqueueMoveToBuild(0, (currentPlace) => {
    if (currentPlace?.name === lessonName) return { ...currentPlace, step, build: 0 };
    const usesOwnData = Boolean(currentPlace?.own && state.ownData);
    return { name: lessonName, step, build: 0, own: usesOwnData, files: [], draft_text: "", student: "" };
  });
}

/**
 * Shows the scene or the lesson's step that Python found in a link or a file. A scene replaces the user's own as one
 * undo step. Call it only from a queued action.
 * @param {OpenReply} opened
 */
export function showOpenedContent({ scene, step, presenting, problem }) {
  if (presenting) set({ presenting });
  if (problem) showMessage(problem, "mistakes");
  if (step) enterStep(step);
  if (!scene) return;
  returnToOwnScene();
  set({ sheet: null });
  const replacesWork = state.history.canUndo;
  applyEditsNow([{ kind: "open-scene", scene }]);
  if (replacesWork) showMessage("This scene replaces the one that you had. Undo goes back.");
}

/**
 * Sets the data that the open lesson's next steps run on. The remembered steps were made on other data, and are
 * forgotten.
 * @param {LessonData} lessonData
 */
function setLessonData({ ownData, usesOwnData }) {
  const { lesson } = state;
  if (!lesson) return;
  if (ownData === state.ownData && usesOwnData === lesson.place.own) return;
  forgetEditedSteps();
  const place = { ...lesson.place, own: usesOwnData };
  set({ ownData, lesson: { ...lesson, place } });
}

/** From now on, data that the user loads from the Data dialog during a lesson is what the next steps run on. */
function followLoadedData() {
  /**
   * For the points before and after each load, the data that goes with them. Undo and redo bring back the very same
   * object of points, and so they also bring back its data.
   * @type {WeakMap<Scene["points"], LessonData>}
   */
  const lessonDataByPoints = new WeakMap();
  sceneChanges.watch("latest", ({ edits, before }) => {
    const { lesson, scene, ownData, sheet } = state;
    if (lesson && !lesson.place.draft_text && sheet === "data" && edits.some(({ kind }) => kind === "set-data")) {
      lessonDataByPoints.set(before.points, { ownData, usesOwnData: lesson.place.own });
      lessonDataByPoints.set(scene.points, { ownData: scene, usesOwnData: true });
    }
    const lessonData = lessonDataByPoints.get(scene.points);
    if (lessonData) setLessonData(lessonData);
  });
}

/** Adds the listeners that lessons need. Call it once, when the page starts. */
export function startLessons() {
  actionQueue.watch("current", finishBuildAnimation); // No action may see a scene that is halfway between two builds.
  followLoadedData();
}
