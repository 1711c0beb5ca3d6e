// Sentences for the user, at the foot of the page. Each has a topic, and replaces the last on that topic.

import { byId, element } from "./dom.js";

const shown = new Map();

export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** News and problems go by themselves, after time to read them; the rest stays until it is dismissed. */
export function tell(text, topic = "news", ...extras) {
  dismiss(topic);
  const close = element("button", { class: "icon icon-close", "aria-label": "Dismiss" });
  const message = element("div", { class: `message ${topic}` }, element("p", {}, text), ...extras, close);
  close.onclick = () => dismiss(topic);
  byId("messages").append(message);
  shown.set(topic, message);
  const time = { news: 3000, problem: 10_000 }[topic];
  if (time) setTimeout(() => shown.get(topic) === message && dismiss(topic), time + 60 * text.length);
}

/** Run something that may be refused, and show the refusal. */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (!error.offline) tell(error.message, "problem");
  }
}
