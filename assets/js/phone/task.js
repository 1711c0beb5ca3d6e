// @ts-check
// What the student is asked to do, and what has come of it.

/** @import { Poll } from "../transport/protocol" */
/** @import { Seated } from "./own-work.js" */
import { element, setAttribute, setText } from "../dom.js";
import { required } from "../elements.js";
import { AT_C, FREE } from "../markers.js";
import { spelt } from "../spelling.js";
import { same } from "../state/reads.js";
import { bytes } from "../transport/packed.js";
import { heldOut, idsOf, limits, ownScene } from "./own-work.js";

const HOW = {
  choice: "",
  number: "",
  points: "Tap points to pick them.",
  line: "Drag the two grips, or slide the whole line.",
};

/** @type {unknown[]} */
let built = [];

/** @param {Seated} seated @param {Poll} poll @returns {HTMLElement[]} */
function controlsFor(seated, { kind, choices }) {
  if (kind === "choice") {
    const buttons = choices.map((label, choice) =>
      Object.assign(element("button", {}, label), { onclick: () => seated.give({ choice }) }),
    );
    return [element("div", { class: "options-list" }, ...buttons)];
  }
  if (kind !== "number") return [element("p", { class: "how" }, HOW[kind])];
  // No inputmode: the decimal keypad of many phones has no minus sign.
  const named = { "aria-label": "Your answer", placeholder: "Your answer", enterkeyhint: "send", autocomplete: "off" };
  const field = element("input", { type: "text", maxlength: 40, value: seated.answer?.number ?? "", ...named });
  const form = element("form", {}, field, element("button", { class: "primary" }, "Send"));
  form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    seated.give({ number: field.value });
  };
  return [form];
}

/** @param {Seated} seated @returns {HTMLElement[]} */
function instructions({ seat: { target }, show }) {
  const { task, classes } = show.plane.scene;
  const chip = element("b", { class: "chip", "data-target": target }, classes[target]);
  const how = show.task.frozen
    ? "The teacher has frozen the plane."
    : `Tap to place up to ${limits.points_each} points, and drag them. Yours have a purple ring.`;
  return [
    element("h2", {}, ...(task === "classify" ? ["You are ", chip] : ["Your points"])),
    element("p", { class: "how" }, how),
  ];
}

/** @param {Seated} seated */
function pointsOutcome(seated) {
  const [{ show, seat, pending }, own] = [seated, ownScene(seated).selected];
  const [panel] = show.plane.panels;
  if (pending?.spots.length && !show.task.frozen) return { text: "Sending…" };
  if (!own.length) return { text: heldOut(seated).length ? "Your points are held out for testing." : "" };
  const placed = `${own.length} of your ${limits.points_each} points ${own.length > 1 ? "are" : "is"} on the screen.`;
  if (!panel?.drawing?.alpha) return { text: placed };
  const [alpha, roles] = [new Float32Array(bytes(panel.drawing.alpha).buffer), bytes(panel.drawing.roles)];
  const rows = idsOf(seat).map((id) => (panel.ids ?? show.plane.scene.points.id).indexOf(id));
  const supports = rows.filter((row) => row >= 0 && [FREE, AT_C].includes(roles[row] & 3));
  if (!supports.length) return { text: `${placed} Their α is 0: the boundary does not rest on you.` };
  const { id, x } = show.plane.scene.points;
  const xOf = (/** @type {number} */ row) => x[id.indexOf((panel.ids ?? id)[row])];
  const values = rows
    .filter((row) => row >= 0)
    .sort((a, b) => xOf(a) - xOf(b))
    .map((row) => spelt(alpha[row]));
  const order = values.length > 1 ? ", from left to right" : "";
  return {
    text: `You are a support vector! α\u00a0=\u00a0${new Intl.ListFormat("en-GB").format(values)}${order}`,
    look: "support",
  };
}

/** @param {Seated} seated @param {Poll} poll */
function answerOutcome({ seat, answer, rejected }, { stage, solution, kind }) {
  const isGiven = answer && (answer.choice !== null || answer.number.trim() || answer.points.length || answer.line);
  if (stage === "answer" && seat.marked && seat.marked.right !== null) {
    const { right, reason } = seat.marked;
    const word = kind === "line" ? (right ? "Close" : "Not so close") : right ? "Right" : "Not quite";
    return {
      text: kind === "choice" ? `${word}.` : `${word}: ${reason}`,
      look: `verdict ${right ? "right" : "wrong"}`,
    };
  }
  if (stage === "answer" && solution) return { text: `Answer: ${solution}`, look: "verdict" };
  if (stage !== "open") return { text: isGiven ? "Answers are closed. Yours is in." : "Answers are closed." };
  if (rejected) return { text: rejected, look: "problem" };
  if (answer !== seat.answer) return { text: "Sending…" };
  const what = kind === "number" ? `: ${answer?.number}` : kind === "points" ? `: ${answer?.points.length} picked` : "";
  return { text: isGiven ? `Received${what}. You can still change it.` : "" };
}

/** @param {Seated} seated */
export function showTask(seated) {
  const [{ activity, poll, frozen }, node, { classes, task }] = [
    seated.show.task,
    required("task"),
    seated.show.plane.scene,
  ];
  const places = activity === "place";
  const topic = poll ? [poll.round] : places ? [frozen, seated.seat.target, task, ...classes] : [];
  if (!same(topic, built)) {
    const question = poll?.text ? [element("h2", {}, poll.text)] : [];
    node.replaceChildren(...(poll ? [...question, ...controlsFor(seated, poll)] : places ? instructions(seated) : []));
  }
  built = topic;
  node.dataset.stage = poll?.stage ?? "";
  for (const control of node.querySelectorAll("button, input"))
    control.toggleAttribute("disabled", poll?.stage !== "open");
  for (const [n, button] of node.querySelectorAll(".options-list button").entries()) {
    setAttribute(button, "aria-pressed", seated.answer?.choice === n);
    button.classList.toggle("right", poll?.right === n);
  }
  /** @type {{ text: string, look?: string }} */
  const { text, look = "" } = poll ? answerOutcome(seated, poll) : places ? pointsOutcome(seated) : { text: "" };
  setText(required("outcome"), text);
  setAttribute(required("outcome"), "class", text && `note ${look}`);
}
