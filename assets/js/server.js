// Requests to the app's own server, and what happens while it is away.

import { dismiss, tell } from "./messages.js";

const RETRY = 1000;
const returnListeners = [];
let away = false;

export const client = Math.random().toString(36).slice(2);
export const onReturn = (listener) => returnListeners.push(listener);

async function waitForReturn() {
  if (away) return;
  away = true;
  tell("The server is not answering. Start svm-explorer again: your points are kept, and the page will go on by itself.", "offline");
  while (!(await fetch("api/alive").then((reply) => reply.ok, () => false))) {
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
  away = false;
  dismiss("offline");
  for (const listener of returnListeners) listener();
}

/** The route's JSON answer. An error has `offline` or `refused` set, and a message for the user. */
export async function ask(route, body) {
  const sent = body === undefined ? {} : { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  let reply, answer;
  try {
    reply = await fetch(`api/${route}`, sent);
    answer = await reply.json();
  } catch {
    waitForReturn();
    throw Object.assign(new Error("The server is not answering."), { offline: true });
  }
  if (answer.error) throw Object.assign(new Error(answer.error), { refused: reply.ok });
  return answer;
}
