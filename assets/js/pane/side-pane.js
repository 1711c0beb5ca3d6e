// @ts-check
// Sets up the page's three panes. The side pane shows the open view, or a "sheet" such as Data, which is a form that
// covers the view. The lesson card shows the present step of a lesson, and the editor changes a lesson. React renders
// all three.

import { currentPaneLayout, isSlide, openViewName } from "../state/layout.js";
/** @import { PaneContent } from "./block-loader.js" */
import { sceneChanges } from "../state/scene-changes.js";
import { config, state } from "../state/store.js";
import { requiredElement } from "../utilities/elements.js";
import { Columns } from "./blocks.js";
import { ViewPane } from "./view-pane.js";

/**
 * Return the request's `slide` field, or null if the view is not on a lesson's slide. A slide shows only the view's
 * figure and the controls named in `keep`, or their first row if `keep` is null.
 * @param {string} view
 */
function slideField(view) {
  if (!isSlide() || state.sheet) return null;
  const { lesson } = state;
  return { keep: lesson?.view === view ? lesson.keep : null };
}

/** @returns {PaneContent | null} */
function sidePaneContent() {
  const view = openViewName();
  if (!view || currentPaneLayout() === "closed") return null;
  return {
    key: view,
    subject: view,
    updatesDuringDrag: config.views[view].live,
    extraFields: view === "marks" ? { marking: state.marking } : { slide: slideField(view) },
  };
}

/** @returns {PaneContent | null} */
function lessonCardContent() {
  const { lesson, answers } = state;
  if (!lesson) return null;
  return { key: lesson.visit, subject: lesson.place, updatesDuringDrag: true, extraFields: { answers } };
}

/** @returns {PaneContent | null} */
function editorContent() {
  if (!state.isEditing) return null;
  const extraFields = { draft: state.draft, open_place: state.lesson?.place };
  return { key: "editor", subject: "editor", updatesDuringDrag: false, extraFields };
}

export const editorPane = new ViewPane(editorContent);
export const sidePane = new ViewPane(sidePaneContent);
export const lessonCard = new ViewPane(lessonCardContent);

/** The React component that shows the side pane's blocks. */
export function SidePane() {
  return window.React.createElement(Columns, { pane: sidePane });
}

/** The React component that shows the lesson card's blocks. */
export function LessonCard() {
  return window.React.createElement(Columns, { pane: lessonCard });
}

/** The React component that shows the lesson editor's blocks. */
export function Editor() {
  return window.React.createElement(Columns, { pane: editorPane });
}

/** In a homework, record the points that the student picks, or the line that they move, as their answer. */
function keepAnswersFromPlane() {
  sceneChanges.watch("latest", ({ edits, isByUser }) => {
    const isAnswer = isByUser && edits.some(({ kind }) => kind === "select-points" || kind === "set-options");
    if (isAnswer && state.lesson?.keeps_answer) lessonCard.sendControlUse("keep-answer", null, { continuous: true });
  });
}

/** Have all panes follow the page's state. */
export function startPanes() {
  sidePane.start(requiredElement("pane-body"));
  lessonCard.start(requiredElement("lesson-body"));
  editorPane.start(requiredElement("editor-body"));
  keepAnswersFromPlane();
}
