// @ts-check
// Shows messages to the user at the foot of the page. Each message has a topic, and replaces the last message on that
// topic. The topic is also the message's CSS class, and decides whether it disappears by itself.

import { element } from "../dom.js";
import { requiredElement } from "./elements.js";

/**
 * The three general topics are "news" for what has just happened, "problem" for an error that disappears by itself,
 * and "mistakes" for an error that stays. "offer" is for a message with a button. The others each belong to one
 * feature.
 * @typedef {"news" | "problem" | "mistakes" | "offline" | "offer" | "link" | "embed" | "working" | "last-scene"
 *   | "room" | "class" | "question" | "handed-in" | "site-build" | "picture"} Topic
 */

/**
 * How long a message stays, not counting the time to read it. Messages on other topics stay until they are dismissed.
 * @type {Partial<Record<Topic, number>>}
 */
const LIFETIME_MS = { news: 3000, link: 6000, problem: 10_000, question: 10_000 };
const READING_MS_PER_CHARACTER = 60;

/** @type {Map<Topic, HTMLElement>} */
const visibleMessages = new Map();

/** An error that the user has already been told about, so that it needs no further message. */
export class AlreadyReportedError extends Error {}

/**
 * Returns whether a message on this topic is on the screen.
 * @param {Topic} topic
 */
export function isMessageVisible(topic) {
  return visibleMessages.has(topic);
}

/**
 * Removes the message on this topic, if there is one.
 * @param {Topic} topic
 */
export function dismissMessage(topic) {
  visibleMessages.get(topic)?.remove();
  visibleMessages.delete(topic);
}

/**
 * Shows a message with a close button, in place of the last one on the same topic.
 * @param {string} text
 * @param {Topic} topic
 * @param {HTMLElement[]} extraElements shown after the text, such as buttons or a field
 */
export function showMessage(text, topic = "news", ...extraElements) {
  dismissMessage(topic);
  const closeButton = element("button", { class: "icon icon-close", "aria-label": "Dismiss" });
  closeButton.onclick = () => dismissMessage(topic);
  const message = element("div", { class: `message ${topic}` }, element("p", {}, text), ...extraElements, closeButton);
  requiredElement("messages").append(message);
  visibleMessages.set(topic, message);

  const lifetime = LIFETIME_MS[topic];
  if (lifetime === undefined) return;
  const dismissUnlessReplaced = () => {
    if (visibleMessages.get(topic) === message) dismissMessage(topic);
  };
  setTimeout(dismissUnlessReplaced, lifetime + READING_MS_PER_CHARACTER * text.length);
}

/**
 * Shows a message with one button. Pressing the button dismisses the message and calls `accept`.
 * @param {string} text
 * @param {string} buttonLabel
 * @param {() => unknown} accept
 * @param {Topic} topic
 */
export function showOffer(text, buttonLabel, accept, topic = "offer") {
  const button = element("button", { class: "primary" }, buttonLabel);
  button.onclick = () => {
    dismissMessage(topic);
    accept();
  };
  showMessage(text, topic, button);
}

/**
 * Returns the text of anything that was thrown.
 * @param {unknown} error
 */
export function messageOfError(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Tells the user of an error, unless that has been done already. For a bug in the page's own code, the user gets a
 * general message and the details go to the console.
 * @param {unknown} error
 */
export function showError(error) {
  const isBug = error instanceof TypeError || error instanceof ReferenceError || error instanceof RangeError;
  if (isBug) {
    console.error(error);
    showMessage("Something went wrong inside the page. Your points are kept.", "problem");
  } else if (!(error instanceof AlreadyReportedError)) {
    showMessage(messageOfError(error), "problem");
  }
}
