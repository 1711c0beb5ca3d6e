// @ts-check
// Derives from the page's state what the side pane shows, and how it shares the screen with the panels.
//
// A panel is one plot of the plane with its own SVM. The side pane shows a view, which explains something about that
// SVM, or a sheet, which is a dialog such as Data that covers the view.

import { config, state } from "./store.js";

/** Returns the name of the sheet or the view that the side pane shows, or null if there is none. */
export function openViewName() {
  const name = state.sheet ?? state.scene.view;
  // A link may name a view that does not exist.
  return name !== null && Object.hasOwn(config.views, name) ? name : null;
}

/**
 * Returns how the panels and the side pane share the screen:
 * - "closed": the side pane is closed. A lesson may keep it so while a view is open, for what the view draws on the
 *   plane.
 * - "plane": the panels take most of the room, with the view beside them.
 * - "figure": the view's figure takes most of the room, with the panels beside it.
 * - "alone": the user has hidden the panels, to see the view's figure alone.
 * - "only": the view is one that has no use for the panels.
 * - "sheet": a sheet is open beside the panels.
 * @returns {"closed" | "plane" | "figure" | "alone" | "only" | "sheet"}
 */
export function currentPaneLayout() {
  const name = openViewName();
  if (name === null) return "closed";
  const defaultLayout = config.views[name].lead;
  if (defaultLayout === "only" || defaultLayout === "sheet") return defaultLayout;

  // The user's choice for each view is one of the scene's options.
  const choice = state.scene.options[`stage-${name}`];
  const isValidChoice = choice === "figure" || choice === "plane" || choice === "alone" || choice === "closed";
  return isValidChoice ? choice : defaultLayout;
}

/** Returns whether a lesson's slide has only words and pictures, and the user has opened nothing beside it. */
export function showsOnlyWords() {
  return state.lesson?.shows_plane === false && currentPaneLayout() === "closed" && !state.poll;
}

/** Returns whether the side pane or a slide's words take the whole screen, so that no panel is visible. */
export function hidesPanels() {
  const layout = currentPaneLayout();
  return layout === "alone" || layout === "only" || showsOnlyWords();
}

/**
 * Returns whether only the active panel is visible. That is so where the panel serves as the open view's main figure,
 * and while the students of a live class draw lines to compete with the panel's SVM.
 */
export function showsOnePanel() {
  if (state.poll?.isStandalone && state.poll.kind === "line") return true;
  const name = openViewName();
  return name !== null && currentPaneLayout() === "plane" && config.views[name].lead === "plane";
}

/** Returns whether the page looks like a slide, as a lesson's step does in presenter mode. */
export function isSlide() {
  return state.presenting && state.lesson !== null;
}
