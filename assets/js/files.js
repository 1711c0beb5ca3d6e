// Files and pasted text on their way in.

import { element, isTyping } from "./dom.js";
import { leaveLesson } from "./lessons.js";
import { attempt, dismiss, tell } from "./messages.js";
import { pane, sheet } from "./pane.js";
import { ask } from "./server.js";
import { commit, config, openView, set, state } from "./store.js";

const picker = element("input", { type: "file", hidden: "", "aria-label": "Open a file" });
let purpose = "";

export function openScene(scene) {
  leaveLesson();
  set({ sheet: null });
  commit(scene);
}

/** `use` is "data", "test" or "strings". A scene file is known by its content, whatever the use. */
async function open(file, name, use) {
  if (file.size > config.limits.bytes) throw new Error(`${name} is larger than the limit of 20 MB.`);
  const content = new Blob([await file.arrayBuffer().catch(() => Promise.reject(new Error(`${name} cannot be read. Is it a folder?`)))]);
  const { scene, digest } = await ask("file", content);
  dismiss("problem");
  if (scene) {
    openScene(scene);
    return tell(`Opened ${name}.`);
  }
  const upload = { name: name.slice(-200), digest, content };
  sheet.files = use === "data" ? { data: upload } : { ...sheet.files, [use]: upload };
  if (use === "data") sheet.draft = { source: "file" };
  if (use !== "strings") set({ sheet: "data" });
  pane.tell("file", use);
}

const usualUse = () => (openView() === "strings" ? "strings" : "data");

export function chooseFile(use) {
  purpose = use;
  picker.click();
}

export function dropTestFile() {
  delete sheet.files.test;
  pane.tell("file", "test");
}

export function startFiles() {
  document.body.append(picker);
  picker.addEventListener("change", async () => {
    const [[file], use] = [picker.files, purpose || usualUse()];
    purpose = "";
    if (file) await attempt(() => open(file, file.name, use));
    picker.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    document.body.classList.remove("dropping");
    if (!file) return;
    event.preventDefault();
    attempt(() => open(file, file.name, usualUse()));
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (isTyping(target) || !state.scene) return;
    // A spreadsheet puts a picture of the cells on the clipboard too, so text comes first.
    const [text, [file]] = [clipboardData.getData("text/plain"), clipboardData.files];
    if (text.trim()) attempt(() => open(new Blob([text]), "The pasted text", usualUse()));
    else if (file) attempt(() => open(file, file.name, usualUse()));
  });
}
