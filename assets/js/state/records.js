// @ts-check
// What the browser keeps for its user beyond any scene: their answers, and the lesson that they are building.

/** @import { Answers, Draft, Reaction } from "../transport/protocol" */
import { safely } from "./storage.js";
import { set } from "./store.js";

const KEYS = { answers: "svm-explorer-answers", draft: "svm-explorer-draft" };

/** @param {keyof KEYS} name @returns {any} */
const stored = (name) => safely(() => JSON.parse(localStorage.getItem(KEYS[name]) ?? "")) ?? undefined;

/** @param {{ answers?: Answers, draft?: Draft }} records undefined forgets one */
export function keep(records) {
  set(records);
  for (const name of /** @type {(keyof KEYS)[]} */ (Object.keys(records))) {
    const record = records[name];
    if (!record) safely(() => localStorage.removeItem(KEYS[name]));
    else if (safely(() => localStorage.setItem(KEYS[name], JSON.stringify(record))) === null) {
      throw new Error("This browser cannot keep any more. Save a file before you close the page.");
    }
  }
}

/** @param {Reaction} reaction */
export const keepFrom = ({ answers, draft }) =>
  (answers || draft) && keep({ ...(answers && { answers }), ...(draft && { draft }) });

/** Another tab's changes count too, or the next one here would overwrite them. Gives what is kept now. */
export function startRecords() {
  const read = () => ({ answers: stored("answers"), draft: stored("draft") });
  addEventListener("storage", ({ key }) => Object.values(KEYS).includes(key ?? "") && set(read()));
  return read();
}
