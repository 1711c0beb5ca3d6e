// @ts-check
// Renders the blocks that only a lesson's card has. A lesson is a list of steps, and a step is revealed in one or more
// parts, called builds.

/** @import { ReactNode } from "react" */
/** @import * as protocol from "../transport/protocol" */

const { createElement: h } = window.React;

const CHARACTER_WIDTH_CH = 0.9; // The average width of a value's characters.

/**
 * Render a dot for each of a step's builds, filled up to the present one.
 * @param {number} currentBuild counted from 0
 * @param {number} buildCount
 */
function renderBuildDots(currentBuild, buildCount) {
  const dots = Array.from({ length: buildCount }, (_, build) =>
    h("i", { key: build, className: build <= currentBuild ? "done" : "" }),
  );
  return h("span", { role: "img", "aria-label": `Part ${currentBuild + 1} of ${buildCount}` }, dots);
}

/**
 * Render a step's title, under a line that says where in the lesson it is.
 * @param {protocol.StepTitle} block
 */
export function renderStepTitle({ text, typeset, whereabouts, build, builds }) {
  const dots = builds > 1 ? renderBuildDots(build, builds) : null;
  const words = typeset ? h("div", { className: "prose", dangerouslySetInnerHTML: { __html: typeset.html } }) : text;
  return h("div", { className: "step-title" }, h("p", null, whereabouts, dots), h("h2", null, words));
}

/**
 * Render one line of a derivation: a formula, with its present value and the reason for it if it has those.
 * @param {protocol.DerivationLine} block
 * @param {(prose: protocol.Prose) => ReactNode} renderProse
 */
export function renderDerivationLine({ formula, value, letters: reservedCharacters, reason }, renderProse) {
  // The value keeps its room, so that nothing moves as its digits change.
  const minWidth = `${CHARACTER_WIDTH_CH * reservedCharacters}ch`;
  const output = value ? h("output", { style: { minWidth } }, value) : null;
  const line = h("div", { className: "line" }, renderProse(formula), output);
  const explanation = reason ? h("div", { className: "reason" }, renderProse(reason)) : null;
  return h("div", { className: "derived" }, line, explanation);
}

/**
 * Render one lesson's part of the outline, with a button that goes to each step.
 * @param {protocol.OutlinedLesson} lesson
 * @param {number | null} openStep counted from 1, or null if another lesson is open
 */
function renderOutlineSection(lesson, openStep) {
  const buttons = lesson.steps.map(({ title, marks }, index) => {
    const step = index + 1;
    const attributes = {
      key: index,
      "data-action": "go-to",
      "data-value": `${step} ${lesson.name}`,
      "aria-current": step === openStep ? /** @type {const} */ ("step") : undefined,
    };
    return h("button", attributes, h("span", null, title), h("small", null, marks));
  });
  return h("section", { key: lesson.name }, h("h3", null, lesson.title), buttons);
}

/**
 * Render the Outline menu, which lists every step of every lesson.
 * @param {protocol.Outline} block
 * @param {ReactNode} tools the buttons under the list
 */
export function renderOutline({ chapters: lessons, name: openLesson, step }, tools) {
  const sections = lessons.map((lesson) => renderOutlineSection(lesson, lesson.name === openLesson ? step : null));
  const menu = h("div", { className: "menu" }, h("nav", { "aria-label": "All steps" }, sections), tools);
  return h("details", { "data-menu": "outline" }, h("summary", { title: "Outline (O)" }, "Outline"), menu);
}
