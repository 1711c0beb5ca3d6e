// @ts-check
// Shows on a student's phone what the teacher asks of them, and under it what has come of their answer or points.
// The task is either a question, called a poll, or to place points on the class's plane.

/** @import { Poll } from "../../transport/protocol" */
/** @import { SeatedClient } from "./student-scene.js" */
import { element, setAttribute, setText } from "../../dom.js";
import { haveSameItems } from "../../state/reply-validity.js";
import { requiredElement } from "../../utilities/elements.js";
import { describeOutcome } from "./outcome.js";
import { phoneConfig } from "./student-scene.js";

/** The instructions for the kinds of question that are answered on the plane. */
const PLANE_INSTRUCTIONS = {
  points: "Tap points to pick them.",
  line: "Drag the two purple squares, or slide the whole line.",
};
const MAX_NUMBER_LENGTH = 40;

/**
 * @param {SeatedClient} client
 * @param {string[]} choices
 * @returns {HTMLElement}
 */
function createChoiceButtons(client, choices) {
  const buttons = choices.map((label, index) => {
    const button = element("button", {}, label);
    button.onclick = () => client.submitAnswer({ choice: index });
    return button;
  });
  return element("div", { class: "options-list" }, ...buttons);
}

/**
 * @param {SeatedClient} client
 * @returns {HTMLElement}
 */
function createNumberForm(client) {
  // It has no inputmode, because the decimal keypad of many phones has no minus sign.
  const field = element("input", {
    type: "text",
    maxlength: MAX_NUMBER_LENGTH,
    value: client.answer?.number ?? "",
    "aria-label": "Your answer",
    placeholder: "Your answer",
    enterkeyhint: "send",
    autocomplete: "off",
  });
  const form = element("form", {}, field, element("button", { class: "primary" }, "Send"));
  form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    client.submitAnswer({ number: field.value });
  };
  return form;
}

/**
 * Return the question's text, and the controls or instructions for answering it.
 * @param {SeatedClient} client
 * @param {Poll} poll
 */
function createQuestion(client, { text, kind, choices, goal }) {
  /** @type {HTMLElement[]} */
  const nodes = [];
  if (text) nodes.push(element("h2", {}, text));
  if (kind === "choice") {
    nodes.push(createChoiceButtons(client, choices));
  } else if (kind === "number") {
    nodes.push(createNumberForm(client));
  } else {
    if (goal) nodes.push(element("p", { class: "goal" }, goal));
    nodes.push(element("p", { class: "how" }, PLANE_INSTRUCTIONS[kind]));
  }
  return nodes;
}

/**
 * Return the instructions for placing points. In a classification they name the class that the student's points have.
 * @param {SeatedClient} client
 * @returns {HTMLElement[]}
 */
function createPlacingInstructions({ seat, show }) {
  const { scene } = show.plane;
  const classChip = element("b", { class: "chip", "data-target": seat.target }, scene.classes[seat.target]);
  const heading = scene.task === "classify" ? ["You are ", classChip] : ["Your points"];
  const instruction = show.task.frozen
    ? "The teacher has frozen the plane."
    : `Tap to place up to ${phoneConfig.points_each} points, and drag them. Yours have a purple ring.`;
  return [element("h2", {}, ...heading), element("p", { class: "how" }, instruction)];
}

/** @param {SeatedClient} client */
function createTask(client) {
  const { poll, activity } = client.show.task;
  if (poll) return createQuestion(client, poll);
  if (activity === "place") return createPlacingInstructions(client);
  return [];
}

/**
 * List all that the elements of `createTask` depend on.
 * @param {SeatedClient} client
 */
function listTaskInputs({ seat, show }) {
  const { poll, activity, frozen } = show.task;
  const { scene } = show.plane;
  if (poll) return [poll.round, poll.goal];
  if (activity === "place") return [frozen, seat.target, scene.task, ...scene.classes];
  return [];
}

/**
 * Make the task's controls show the question's stage, the student's answer and, once it is revealed, the right choice.
 * @param {HTMLElement} container
 * @param {SeatedClient} client
 */
function updateControls(container, client) {
  const { poll } = client.show.task;
  const isOpen = poll?.stage === "open";
  container.dataset.stage = poll?.stage ?? "";
  for (const control of container.querySelectorAll("button, input")) control.toggleAttribute("disabled", !isOpen);
  for (const [index, button] of container.querySelectorAll(".options-list button").entries()) {
    setAttribute(button, "aria-pressed", client.answer?.choice === index);
    button.classList.toggle("right", poll?.right === index);
  }
  // Once the answers are closed, the field shows the number that counted, not one that was refused or never sent.
  const field = container.querySelector("input");
  if (field && !isOpen) field.value = client.seat.answer?.number ?? "";
}

/** @param {SeatedClient} client */
function showOutcome(client) {
  const { text, look: className = "" } = describeOutcome(client);
  setText(requiredElement("outcome"), text);
  setAttribute(requiredElement("outcome"), "class", text ? `note ${className}` : "");
}

export class TaskDisplay {
  /** @type {unknown[]} The elements are rebuilt only when these change, so that typed text and the focus stay. */
  #inputs = [];

  /** @param {SeatedClient} client */
  render(client) {
    const container = requiredElement("task");
    const inputs = listTaskInputs(client);
    if (!haveSameItems(inputs, this.#inputs)) container.replaceChildren(...createTask(client));
    this.#inputs = inputs;
    updateControls(container, client);
    showOutcome(client);
  }
}
