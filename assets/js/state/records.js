// @ts-check
// What the browser keeps for its user beyond any scene: their answers, and the lesson that they are building.

/** @import { Answers, Draft, Reaction } from "../transport/protocol" */
import { safely } from "./storage.js";
import { set } from "./store.js";

const KEYS = { answers: "svm-explorer-answers", draft: "svm-explorer-draft" };

/** As text, for Python to check before the page uses them. */
export const storedRecords = () => ({
  answers: safely(() => localStorage.getItem(KEYS.answers)),
  draft: safely(() => localStorage.getItem(KEYS.draft)),
});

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

/** Another tab's changes count too, or the next one here would overwrite them. */
export function startRecords() {
  addEventListener("storage", ({ key, newValue }) => {
    const name = Object.entries(KEYS).find(([, own]) => own === key)?.[0];
    if (name) set({ [name]: newValue ? JSON.parse(newValue) : undefined });
  });
}
