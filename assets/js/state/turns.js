// @ts-check
// What the user does takes effect in the order in which it was done. Most of it is instant, but typed text
// and a view's controls are read by Python, and whatever follows them waits for the answer.

import { report } from "../messages.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** @type {{ work: () => unknown, key: unknown }[]} */
const waiting = [];
let running = false;
/** @type {{ field: Field, commit: (text: string) => void } | null} */
let typing = null;

/** @type {(isWaiting: boolean) => void} */
let showWaiting = () => {};

/** @param {typeof showWaiting} listener told when actions begin and cease to wait for Python */
export function onWaiting(listener) {
  showWaiting = listener;
}

let beforeTurn = () => {};

/** @param {() => void} listener called before each action */
export function onTurn(listener) {
  beforeTurn = listener;
}

export const hasTurnsLeft = () => running;

function run() {
  running = true;
  for (let turn = waiting.shift(); turn; turn = waiting.shift()) {
    try {
      beforeTurn();
      const result = turn.work();
      if (result instanceof Promise) {
        showWaiting(true);
        return void result.catch(report).then(run);
      }
    } catch (error) {
      report(error);
    }
  }
  running = false;
  showWaiting(false);
}

/** For what a timer does. Work with the `key` of the last in line takes its place, as a slider's next value does.
 * @param {() => unknown} work @param {unknown} key */
export function enqueue(work, key = null) {
  if (key && waiting.at(-1)?.key === key) waiting.pop();
  waiting.push({ work, key });
  if (!running) run();
}

/** For what the user does. Any typed text counts first. @param {() => unknown} work @param {unknown} key */
export function inTurn(work, key = null) {
  commitTyping();
  enqueue(work, key);
}

/** A key has changed the field's text, which will count on Enter, on leaving, or before the next action.
 * @param {Field} field @param {(text: string) => void} commit */
export function startTyping(field, commit) {
  if (typing?.field !== field) commitTyping();
  typing = { field, commit };
}

export function commitTyping() {
  const typed = typing;
  typing = null;
  typed?.commit(typed.field.value);
}

/** @param {Field} field */
export const isBeingTyped = (field) => typing?.field === field;
