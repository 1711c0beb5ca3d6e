// @ts-check
// The blocks that only a lesson's card has.

/** @import { ReactNode } from "react" */
/** @import * as protocol from "../transport/protocol" */

const { createElement: h } = window.React;

/** @param {protocol.StepTitle} block */
export function stepTitle({ text, whereabouts, build, builds }) {
  const dots = Array.from({ length: builds }, (_, key) => h("i", { key, className: key <= build ? "done" : "" }));
  const progress = builds > 1 && h("span", { role: "img", "aria-label": `Part ${build + 1} of ${builds}` }, dots);
  return h("div", { className: "step-title" }, h("p", null, whereabouts, progress), h("h2", null, text));
}

/** @param {protocol.Derived} block @param {(prose: protocol.Prose) => ReactNode} show */
export function derived({ formula, value, letters, reason }, show) {
  const line = h(
    "div",
    { className: "line" },
    show(formula),
    value && h("output", { style: { minWidth: `${0.9 * letters}ch` } }, value),
  );
  const why = reason && h("div", { className: "reason" }, show(reason));
  return h("div", { className: "derived" }, line, why);
}

/** @param {protocol.Outline} block @param {ReactNode} tools */
export function outline({ chapters, name, step }, tools) {
  const sections = chapters.map((chapter) => {
    const buttons = chapter.steps.map(({ title, marks }, n) => {
      const does = { "data-action": "go-to", "data-value": `${n + 1} ${chapter.name}` };
      const current = chapter.name === name && n + 1 === step ? "step" : undefined;
      return h("button", { key: n, ...does, "aria-current": current }, h("span", null, title), h("small", null, marks));
    });
    return h("section", { key: chapter.name }, h("h3", null, chapter.title), buttons);
  });
  const menu = h("div", { className: "menu" }, h("nav", { "aria-label": "All steps" }, sections), tools);
  return h("details", { "data-menu": "outline" }, h("summary", { title: "Outline (O)" }, "Outline"), menu);
}
