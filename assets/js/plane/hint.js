// @ts-check
// The line of text above the panels. It says what the picture shows, and what the chosen tool does.
//
// The scene's "mode" is its task: two classes, many classes, regression or novelty detection.

/** @import { Tool } from "../state/store.js" */
/** @import { Mode } from "../transport/protocol" */
import { setText } from "../dom.js";
import { sceneTaskMode, state } from "../state/store.js";
import { requiredElement } from "../utilities/elements.js";

/** @type {Record<Tool, string>} */
const MOUSE_HINTS = {
  add: "Drag a point, or click to add one.",
  spray: "Hold and move to spray points; with Shift, of the other class.",
  flip: "Click a point to flip its label.",
  weigh: "Click a point to double its weight, or shift-click to halve it. Or drag it up and down.",
  erase: "Click or sweep over points to erase them.",
};

/** @type {Record<Tool, string>} */
const TOUCH_HINTS = {
  add: "Drag a point, or tap to add one.",
  spray: "Hold and move to spray points.",
  flip: "Tap a point to flip its label.",
  weigh: "Tap a point to double its weight, or drag it up and down.",
  erase: "Tap or sweep over points to erase them.",
};

/**
 * These replace the hints for a mouse where there are not just two classes.
 * @type {Partial<Record<Mode, Partial<Record<Tool, string>>>>}
 */
const MOUSE_HINTS_BY_MODE = {
  many: {
    add: "Drag a point, or choose a class and click to add one.",
    spray: "Hold and move to spray points of the chosen class.",
    flip: "Click a point to give it another class.",
  },
  regress: { spray: TOUCH_HINTS.spray },
  novelty: { spray: TOUCH_HINTS.spray },
};

/**
 * What the picture shows. This comes before the hint for the first tool.
 * @type {Record<Mode, string>}
 */
const PICTURE_SENTENCES = {
  two: "A support vector machine (SVM) draws a boundary between two classes of points.",
  many: "Several SVMs together divide the plane among the classes.",
  regress: "An SVM draws a curve that predicts each point's height.",
  novelty: "An SVM draws a line around the usual points.",
};

/** Matches if the user probably works with a finger. */
export const touchScreen = matchMedia("(pointer: coarse), (max-width: 600px)");

function chooseHint() {
  const mode = sceneTaskMode(state.scene);
  // An embedded page may lack the bar in which the class of a new point is chosen.
  const lacksPointTools = state.embeddedControls && !state.embeddedControls.includes("points");
  if (lacksPointTools && mode === "many") return "Drag a point, and the regions follow.";
  if (touchScreen.matches) return TOUCH_HINTS[state.tool];
  return MOUSE_HINTS_BY_MODE[mode]?.[state.tool] ?? MOUSE_HINTS[state.tool];
}

/** Writes the hint for the present tool and scene into the page. */
export function showHint() {
  const sentence = state.tool === "add" ? `${PICTURE_SENTENCES[sceneTaskMode(state.scene)]} ` : "";
  setText(requiredElement("hint"), sentence + chooseHint());
}
