// Sentences for the user, at the foot of the page. Each has a topic, and replaces the last on that topic.

import { byId, element } from "./dom.js";

const shown = new Map();

export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** A problem or an offer stays until it is dismissed; other news goes by itself. */
export function tell(text, topic = "news", ...extras) {
  dismiss(topic);
  const close = element("button", { class: "icon icon-close", "aria-label": "Dismiss" });
  const message = element("div", { class: `message ${topic}` }, element("p", {}, text), ...extras, close);
  close.onclick = () => dismiss(topic);
  byId("messages").append(message);
  shown.set(topic, message);
  if (topic === "news") setTimeout(() => shown.get(topic) === message && dismiss(topic), 4000 + 60 * text.length);
}

/** Run something that may be refused, and show the refusal. */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (!error.offline) tell(error.message, "problem");
  }
}
