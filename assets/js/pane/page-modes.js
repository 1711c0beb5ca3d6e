// @ts-check
// Works out the page's modes from its state. toolbar.js writes each mode to the <html> element as a data- attribute,
// such as `data-theme`, and the style sheets lay the page out by those attributes.

import { DEFAULT_EMBED_CONTROLS } from "../state/embedding.js";
import { currentPaneLayout, hidesPanels, isSlide, showsOnePanel, showsOnlyWords } from "../state/layout.js";
import { hiddenAnswer, sceneTaskMode, showsReadout, state } from "../state/store.js";

const MAX_NAMED_CLASSES = 3; // With more classes, the bar has room only for their markers.

/** Return where the card of a lesson or a live class's question stands: beside one figure, over several, or alone. */
function cardPosition() {
  if (!state.lesson && !state.poll) return "none";
  if (showsOnlyWords()) return "alone";
  if (state.isEditing && !state.presenting) return "over"; // The editor takes the room beside it.
  const showsOnlyOnePlane = currentPaneLayout() === "closed" && state.scene.panels.length === 1;
  return hidesPanels() || showsOnlyOnePlane ? "beside" : "over";
}

/** Return the controls that the page shows because it is embedded in another, or null if embedding sets no limit. */
function embeddedControls() {
  const { embeddedControls, lesson } = state;
  if (!embeddedControls) return null;
  if (embeddedControls.length > 0) return embeddedControls;
  // The link has left the choice open. A lesson then makes its own.
  return lesson ? null : DEFAULT_EMBED_CONTROLS;
}

/** Return the names of the groups of controls that are visible. */
function visibleControls() {
  const controls = embeddedControls();
  if (controls) return controls;
  return state.lesson && isSlide() ? state.lesson.controls : ["all"];
}

/** Return whether the panels show their numbers. */
function isReadoutVisible() {
  const controls = embeddedControls();
  return showsReadout() && (!controls || controls.includes("readout"));
}

/** Describe a live class's open question in three words: whose it is, its kind and its stage. */
function describePoll() {
  const { poll } = state;
  if (!poll) return "";
  const source = poll.isStandalone ? "own" : "lesson";
  return `${source} ${poll.kind} ${poll.stage}`;
}

/** Return the value of each mode, by its attribute's name without "data-". */
export function pageModes() {
  const { scene, lesson, theme, tool, presenting } = state;
  return {
    theme,
    tool,
    task: sceneTaskMode(scene),
    classes: scene.classes.length > MAX_NAMED_CLASSES ? "markers" : "names",
    presenting,
    lesson: Boolean(lesson),
    editing: state.isEditing && !presenting,
    picking: hiddenAnswer() !== null, // The planes hide something that a question asks for.
    poll: describePoll(),
    slide: isSlide(),
    readout: isReadoutVisible(),
    card: cardPosition(),
    needs: lesson?.needs ?? "", // What the slide must have room for.
    stage: currentPaneLayout(), // Whether the plane or the view's figure takes the room.
    panels: showsOnePanel() ? 1 : scene.panels.length,
    controls: visibleControls().join(" "),
  };
}
