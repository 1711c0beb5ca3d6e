// @ts-check
// The actions of the buttons for following a lesson. A button names its action in `data-action`,
// and the handler gets its `data-value`; see actions.js.
//
// A lesson is a sequence of steps, and each step has one or more builds, as on a slide that is revealed piece by piece.

/** @import { BuildOffset } from "../state/lessons.js" */
/** @import { PageActions } from "./actions.js" */
import { printNotes } from "../pane/print-notes.js";
import { lessonCard } from "../pane/side-pane.js";
import { enqueueUserAction } from "../state/action-queue.js";
import { enqueueMoveToBuild, goToStep, leaveLesson, pressLessonButton } from "../state/lessons.js";
import { askPython } from "../state/python-requests.js";
import { state } from "../state/store.js";
import { queryAll } from "../utilities/elements.js";
import { showMessage } from "../utilities/messages.js";
import { download } from "./downloads.js";
import { enqueueExport } from "./export-actions.js";
import { forgetAnswers } from "./forget-answers.js";

/**
 * Opens the step that a button in a lesson's outline names.
 * @param {string} stepAndLesson the step's number, a space, and the lesson's name, which may have spaces too
 */
function goToOutlineEntry(stepAndLesson) {
  const step = Number.parseInt(stepAndLesson, 10);
  const lessonName = stepAndLesson.slice(stepAndLesson.indexOf(" ") + 1);
  goToStep(lessonName, step);
}

/** Opens or closes the lesson's outline, and puts the focus on the present step in it. */
function toggleOutline() {
  queryAll('[data-menu="outline"] summary').at(0)?.click();
  queryAll("#lesson [aria-current]").at(0)?.focus();
}

/** Returns whether the lesson is asking this user a question, and not a live class, and they have typed an answer. */
function hasTypedAnswer() {
  if (!state.lesson?.asks || state.poll) return false;
  const fields = /** @type {HTMLInputElement[]} */ (queryAll("#lesson .choices input"));
  return fields.some((field) => field.value.trim() !== "");
}

/**
 * Does what the lesson's Back (-1), Reset (0) or Next (1) button does. If the user has typed an answer, Next presses
 * the Check button for them, so that the answer counts.
 * @param {BuildOffset} offset
 */
function navigateLesson(offset) {
  if (offset === 1 && hasTypedAnswer()) lessonCard.sendControlUse("Check");
  else pressLessonButton(offset);
}

/** Opens the present build afresh, on the user's data if it ran on the lesson's, and the other way round. */
function toggleOwnData() {
  enqueueMoveToBuild(0, (place) => (place ? { ...place, own: !place.own } : undefined));
}

/** Downloads the user's answers as a file, which they can hand in. */
function saveAnswers() {
  const { homework, student_id, ...lessonAnswers } = state.answers ?? {}; // A homework has a file of its own.
  download("svm-answers.json", JSON.stringify(lessonAnswers, null, 1));
}

/** Downloads the file that the student hands in for the open homework. */
async function saveHomework() {
  if (!state.lesson) return;
  const { place } = state.lesson;
  const { text, warning } = await askPython("hand-in", { place, answers: state.answers });
  download(`svm-homework-${place.student.replaceAll(/[^\p{L}\p{N}]+/gu, "-")}.json`, text);
  showMessage(warning);
}

/** @satisfies {Partial<PageActions>} */
export const LESSON_ACTIONS = {
  lesson: (lessonName) => goToStep(lessonName, 1),
  "go-to": goToOutlineEntry,
  outline: toggleOutline,
  step: (offset) => navigateLesson(/** @type {BuildOffset} */ (Number(offset))),
  "own-data": toggleOwnData,
  "leave-lesson": () => enqueueUserAction(leaveLesson),
  "print-notes": () => enqueueExport(printNotes),
  "save-answers": () => enqueueExport(saveAnswers),
  "forget-answers": () => enqueueUserAction(forgetAnswers),
  "save-homework": () => enqueueExport(saveHomework),
  "save-marks": (csv) => download("svm-marks.csv", csv),
};
