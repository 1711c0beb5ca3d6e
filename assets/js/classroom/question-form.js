// @ts-check
// A question typed on the spot. The room watches it being typed, so its answer shows as dots.

/** @import { OwnQuestion } from "../transport/protocol" */
import { element, setText } from "../dom.js";
import { showIf } from "../elements.js";
import { sentenceOf } from "../messages.js";
import { askOwn } from "./activities.js";
import { menu, withClass } from "./buttons.js";

const KINDS = { choice: "A choice", number: "A number", points: "The support vectors, picked on the plane" };
/** @type {Record<string, string>} */
const ANSWERS = {
  choice: "Right answer: A for the first, B for the second… (optional)",
  number: "Right answer (optional)",
};

/** @param {string} label @param {HTMLElement} field @returns {HTMLElement} */
const labelled = (label, field) => element("label", { class: "control area" }, element("span", {}, label), field);

export function questionForm() {
  const text = element("input", { type: "text", maxlength: 200, autocomplete: "off" });
  const kind = element("select", {}, ...Object.entries(KINDS).map(([value, title]) => new Option(title, value)));
  const choices = element("textarea", { maxlength: 1000, placeholder: "Yes\nNo" });
  const answer = element("input", { type: "text", class: "masked", maxlength: 200, autocomplete: "off" });
  const problem = element("p", { class: "note problem", role: "alert", hidden: "" });
  const fields = [labelled("Choices, one on each line", choices), labelled("", answer)];
  const send = element("button", { class: "primary" }, "Ask");
  const form = element(
    "form",
    {},
    labelled("Question", text),
    labelled("Students give", kind),
    ...fields,
    problem,
    send,
  );
  const node = menu("question", "Type a question", form);

  kind.onchange = () => {
    showIf(fields[0], kind.value === "choice");
    showIf(fields[1], ANSWERS[kind.value]);
    setText(fields[1].firstChild, ANSWERS[kind.value] ?? "");
    answer.value = "";
    showIf(problem, false);
  };
  kind.onchange();
  node.ontoggle = () => node.open && text.focus();
  form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    /** @type {OwnQuestion} */
    const question = { kind: kind.value, text: text.value, choices: choices.value, answer: answer.value };
    withClass(async (own) => {
      const refusal = await askOwn(own, question).then(() => "", sentenceOf);
      setText(problem, refusal);
      showIf(problem, refusal);
      if (refusal) return;
      for (const field of [text, choices, answer]) field.value = "";
      node.open = false;
    });
  };
  return node;
}
