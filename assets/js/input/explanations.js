// @ts-check
// Explains a number, a slider, a legend's entry or a lesson's bold word in a small box beside it.
//
// Such an element has `data-term`, whose value is the label to look up in Python's glossary. If it is empty, the
// element's text is the label. The box opens when the mouse rests there, on a tap, and when the element gets the focus.

/** @import { Explanation } from "../transport/protocol" */
import { element } from "../dom.js";
import { hideSpotlight, showSpotlight } from "../plane/spotlight.js";
import { openViewName } from "../state/layout.js";
import { askPython } from "../state/python-requests.js";
import { haveSameItems } from "../state/reply-validity.js";
import { state, subscribe } from "../state/store.js";
import { closestToTarget, requiredElement } from "../utilities/elements.js";
import { Store } from "../utilities/store.js";

const OPENING_DELAY_MS = 600;
const CLOSING_DELAY_MS = 300; // Meanwhile the mouse can move into the box.
const GAP = 8; // in pixels

const box = element("div", { id: "explanation", role: "note", hidden: "" });
const current = new Store({
  /** The element that is being explained, or whose explanation is on its way. */
  term: /** @type {HTMLElement | null} */ (null),
  /** The timer that will open or close the box. */
  timer: 0,
});

function close() {
  clearTimeout(current.state.timer);
  current.state.term?.removeAttribute("aria-describedby");
  current.set({ term: null });
  box.hidden = true;
  box.replaceChildren();
  hideSpotlight();
}

/**
 * Puts the box above the element, or below it where there is no room.
 * @param {HTMLElement} term
 */
function placeBeside(term) {
  const { left, top, bottom } = term.getBoundingClientRect();
  const topIfAbove = top - GAP - box.offsetHeight;
  box.style.left = `${Math.max(GAP, Math.min(left, innerWidth - box.offsetWidth - GAP))}px`;
  box.style.top = `${topIfAbove >= GAP ? topIfAbove : bottom + GAP}px`;
}

/**
 * @param {HTMLElement} term
 * @param {Explanation} explanation
 */
function show(term, { title, text, mark, lesson, step, step_title }) {
  const attributes = { class: "link", "data-action": "go-to", "data-value": `${step} ${lesson}` };
  const link = element("button", attributes, `Lesson: ${step_title}`);
  const keyHint = term.matches(":focus-visible") ? [element("small", {}, " (Enter)")] : [];
  box.replaceChildren(element("b", {}, title), element("p", {}, text));
  if (!state.embeddedControls) box.append(link, ...keyHint); // An embedded page has no button to leave a lesson.
  box.hidden = false;
  term.setAttribute("aria-describedby", box.id);
  placeBeside(term);
  if (mark) showSpotlight(mark, Number(term.dataset.class));
}

/** @param {HTMLElement} term */
async function open(term) {
  clearTimeout(current.state.timer);
  if (term === current.state.term) return;
  close();
  current.set({ term });
  const label = term.dataset.term || (term.textContent ?? "").slice(0, 200);
  const view = (term.closest("#pane") && openViewName()) || "";
  // If there is no answer, the page's other requests report why.
  const reply = await askPython("explain", { label, view }).catch(() => null);
  if (reply?.explanation && current.state.term === term) show(term, reply.explanation);
}

/** @param {PointerEvent} event */
function followMouse(event) {
  if (event.pointerType !== "mouse" || event.buttons !== 0) return;
  const term = closestToTarget(event, "[data-term]");
  clearTimeout(current.state.timer);
  if (term && !state.presenting) {
    current.set({ timer: setTimeout(() => open(term), OPENING_DELAY_MS) });
  } else if (!term && !closestToTarget(event, "#explanation") && !current.state.term?.matches(":focus-visible")) {
    current.set({ timer: setTimeout(close, CLOSING_DELAY_MS) });
  }
}

/** @param {Event} event a press, or a move of the focus */
function followAttention(event) {
  const term = closestToTarget(event, "[data-term]");
  if (term) open(term);
  else if (!closestToTarget(event, "#explanation")) close();
}

/** @param {KeyboardEvent} event */
function handleKey({ key, target }) {
  if (key === "Escape") close();
  if (key === "Enter" && target === current.state.term) box.querySelector("button")?.click();
}

export function startExplanations() {
  requiredElement("app").append(box);
  addEventListener("pointerover", followMouse);
  addEventListener("pointerdown", followAttention);
  addEventListener("focusin", followAttention);
  addEventListener("keydown", handleKey);
  // A click on a slider's label would move the focus to the slider, which closes the box.
  addEventListener("click", (event) => closestToTarget(event, "label [data-term]") && event.preventDefault());
  // The highlight belongs to the picture as it was.
  /** @type {unknown[]} */
  let previousParts = [];
  subscribe(() => {
    const parts = [state.scene?.points, state.scene?.panels, state.scene?.window, state.lesson];
    if (current.state.term && !haveSameItems(parts, previousParts)) close();
    previousParts = parts;
  });
}
