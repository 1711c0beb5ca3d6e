// @ts-check
// The page's two panes: the open view or sheet, and the lesson's card.

import { required } from "../elements.js";
import { config, openView, set, state } from "../state/store.js";
import { Columns } from "./blocks.js";
import { ViewPane } from "./view-pane.js";

export const sidePane = new ViewPane(() => {
  const view = openView();
  return view ? { topic: view, subject: view, live: config.views[view].live } : null;
});

export const lessonCard = new ViewPane(() => {
  const { lesson } = state;
  return lesson && { topic: lesson.visit, subject: lesson.place, live: false };
});

/** Dash finds a component by its namespace on the window. Within Dash's tree, blocks can use Dash's Markdown. */
export const components = {
  SidePane: () => window.React.createElement(Columns, { pane: sidePane }),
  LessonCard: () => window.React.createElement(Columns, { pane: lessonCard }),
};

export function startPanes() {
  sidePane.start(required("pane-body"));
  lessonCard.start(required("lesson-body"));
  for (const [id, type] of Object.entries({ "pane-body": "SidePane", "lesson-body": "LessonCard" })) {
    window.dash_clientside.set_props(id, { children: { namespace: "svmExplorer", type, props: {} } });
  }
  // The support vectors are hidden only until the student's pick has been judged.
  lessonCard.onAnswer.push(() => {
    if (state.lesson?.picking && lessonCard.viewState?.verdict) set({ lesson: { ...state.lesson, picking: false } });
  });
}
