// @ts-check
// Opens the files that the user chooses, drops or pastes. Pasted text is treated as a file too. The page uploads each
// file, and Python finds out what it is: a table of data, a scene, a lesson, or a student's answers.

/** @import { OpenReply, OpenRequest } from "../transport/protocol" */
import { element, isTyping } from "../dom.js";
import { sidePane } from "../pane/side-pane.js";
import { enqueueUserAction } from "../state/action-queue.js";
import { openViewName } from "../state/layout.js";
import { applyLessonReaction, showOpenedContent } from "../state/lessons.js";
import { addOpenedFile, openedFiles, storeOpenedFile } from "../state/opened-files.js";
import { askPython, uploadFile } from "../state/python-requests.js";
import { config, set, state } from "../state/store.js";
import { dismissMessage } from "../utilities/messages.js";
import { Store } from "../utilities/store.js";
import { offerAnswerTable } from "./answer-table.js";

/**
 * What a table is opened as: the training data, a test set, or the texts for the string kernel's view.
 * @typedef {OpenRequest["use"]} TableUse
 */

const MAX_NAME_LENGTH = 200; // characters
const BYTES_PER_MB = 2 ** 20;

/**
 * The hidden input that opens the browser's file dialog.
 * @type {HTMLInputElement}
 */
const fileInput = element("input", { type: "file", multiple: "", hidden: "", "aria-label": "Open a file" });

/** `tableUse` is what the button that opened the file dialog asked for, if anything. */
const fileDialog = new Store({ tableUse: /** @type {TableUse | undefined} */ (undefined) });

/**
 * Returns a copy of a file's content, since the file on the disk may change or be deleted.
 * @param {File} file
 */
async function copyContent(file) {
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new Error(`${file.name} cannot be read. Is it a folder?`);
  }
}

/**
 * Uploads a file, and holds it in memory in case the server asks for it again. It returns the file's name, cut to its
 * last characters if it is long, and its digest: the hash by which requests name the file.
 * @param {File} file
 */
export async function uploadAndHold(file) {
  const isLesson = file.name.toLowerCase().endsWith(".toml");
  const limit = isLesson ? config.limits.lesson_bytes : config.limits.bytes;
  if (file.size > limit) throw new Error(`${file.name} is larger than the limit of ${limit / BYTES_PER_MB} MB.`);
  const content = await copyContent(file);
  const digest = await uploadFile(content);
  addOpenedFile(digest, content);
  const name = [...file.name].slice(-MAX_NAME_LENGTH).join(""); // Spreading never cuts a character in half.
  return { name, digest };
}

/**
 * Returns whether the files held answers that students have handed in.
 * @param {OpenReply} opened
 */
function hasStudentAnswers(opened) {
  return Object.keys(opened.handed_in).length > 0;
}

/**
 * Puts on the page what Python has found in the files.
 * @param {OpenReply} opened
 */
async function showContents(opened) {
  dismissMessage("problem");
  dismissMessage("mistakes");
  showOpenedContent(opened);
  if (hasStudentAnswers(opened)) offerAnswerTable(opened.handed_in);
  if (opened.marking) set({ marking: opened.marking });
  await applyLessonReaction(opened.reaction);
  if (opened.sheet) set({ sheet: opened.sheet }); // A table opens the Data dialog.
  sidePane.applyReaction(opened.reaction);
}

/**
 * Stores the files of a table or a lesson in the browser, since Python reads those again later. A scene or a student's
 * answers are read only once, so their files are dropped.
 * @param {string[]} digests
 * @param {OpenReply} opened
 */
async function storeOrDropFiles(digests, opened) {
  for (const digest of digests) {
    const isHandedIn = opened.marking && !opened.marking.place.files.some((file) => file.digest === digest);
    if (opened.scene || hasStudentAnswers(opened) || isHandedIn) openedFiles.delete(digest);
    else if (opened.sheet || opened.step || opened.reaction.draft) await storeOpenedFile(digest);
  }
}

/**
 * Queues an action that uploads the files and shows what is in them.
 * @param {File[]} files
 * @param {TableUse} [tableUse] by default, a table is training data, or texts while the string kernel's view is open
 */
export function openFiles(files, tableUse) {
  enqueueUserAction(async () => {
    dismissMessage("news"); // News of the last file would seem to be about these.
    if (files.length > config.limits.files) throw new Error(`Open at most ${config.limits.files} files at a time.`);
    const uploads = await Promise.all(files.map(uploadAndHold));
    const defaultUse = openViewName() === "strings" ? "strings" : "data";
    const opened = await askPython("open", {
      files: uploads,
      use: tableUse ?? defaultUse,
      scene: state.scene,
      place: state.lesson?.place,
      draft: state.isEditing ? state.draft : null,
      student_id: state.answers?.student_id,
    });
    await showContents(opened);
    const digests = uploads.map(({ digest }) => digest);
    await storeOrDropFiles(digests, opened);
  });
}

/**
 * Shows the browser's file dialog. The files that the user chooses are then opened.
 * @param {TableUse} [tableUse]
 */
export function chooseFile(tableUse) {
  fileDialog.set({ tableUse });
  fileInput.click();
}

/** Opens the files that the user has chosen in the file dialog. */
function handleChosenFiles() {
  if (fileInput.files?.length) openFiles([...fileInput.files], fileDialog.state.tableUse);
  fileDialog.set({ tableUse: undefined });
  fileInput.value = ""; // Otherwise choosing the same file again would fire no event.
}

/**
 * Shows that the page accepts files while they are dragged over it.
 * @param {DragEvent} event
 */
function handleDragOver(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
}

/**
 * Opens the files that are dropped on the page.
 * @param {DragEvent} event
 */
function handleDrop(event) {
  document.body.classList.remove("dropping");
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFiles([...event.dataTransfer.files]);
}

/**
 * Opens the text or the files that are pasted anywhere but in a text field.
 * @param {ClipboardEvent} event
 */
function handlePaste({ target, clipboardData }) {
  if (isTyping(target) || !clipboardData) return;
  // A spreadsheet puts a picture of the cells on the clipboard too, so text comes first.
  const text = clipboardData.getData("text/plain");
  const files = text.trim() ? [new File([text], "The pasted text")] : [...clipboardData.files];
  if (files.length > 0) openFiles(files);
}

/** From now on, opens files that are chosen, dropped or pasted. */
export function startFileOpening() {
  document.body.append(fileInput);
  fileInput.addEventListener("change", handleChosenFiles);
  addEventListener("dragover", handleDragOver);
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", handleDrop);
  document.addEventListener("paste", handlePaste);
}
