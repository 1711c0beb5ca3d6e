// @ts-check
// The actions of the buttons that open the lesson editor, close it, and save its lesson, which is called the draft. A
// button names its action in `data-action`; see actions.js.

/** @import { EditLessonRequest } from "../transport/protocol" */
/** @import { PageActions } from "./actions.js" */
import { loadedPictures } from "../pane/lesson-pictures.js";
import { enqueueUserAction } from "../state/action-queue.js";
import { applyLessonReaction } from "../state/lessons.js";
import { storeOpenedFile } from "../state/opened-files.js";
import { askPython } from "../state/python-requests.js";
import { set, state } from "../state/store.js";
import { showMessage } from "../utilities/messages.js";
import { download } from "./downloads.js";
import { enqueueExport, widenWindowToVisiblePoints } from "./export-actions.js";
import { uploadAndHold } from "./open-files.js";

/** Resolves to the open lesson's pictures as files of this browser's, so that the draft can keep them. */
async function copyPictures() {
  if (!state.lesson || state.lesson.place.draft_text) return [];
  const files = [];
  for (const [name, dataUrl] of await loadedPictures()) {
    const content = await (await fetch(dataUrl)).blob();
    files.push(await uploadAndHold(new File([content], name)));
  }
  return files;
}

/**
 * Queues an action that has Python change or show the draft. Unless it is to be tried, the editor opens too.
 * @param {EditLessonRequest["what"]} what
 */
function editDraft(what) {
  enqueueUserAction(async () => {
    if (what === "step" && !state.lesson) widenWindowToVisiblePoints();
    const pictures = what === "copy" || what === "step" ? await copyPictures() : [];
    const place = state.lesson?.place ?? null;
    const reaction = await askPython("edit-lesson", { what, scene: state.scene, place, draft: state.draft, pictures });
    // The browser keeps only the newest files, so those of the draft are stored anew.
    for (const { digest } of reaction.draft?.present.pictures ?? []) await storeOpenedFile(digest);
    await applyLessonReaction(reaction);
    set({ isEditing: what !== "try", sheet: null, presenting: state.presenting && what === "try" });
    if (reaction.message) showMessage(reaction.message);
  });
}

/** Downloads the draft as a lesson file. */
async function saveDraft() {
  const { text } = await askPython("toml", { draft: state.draft });
  download("svm-lesson.toml", text);
}

/** @satisfies {Partial<PageActions>} */
export const EDITOR_ACTIONS = {
  "add-step": () => editDraft("step"),
  "edit-copy": () => editDraft("copy"),
  "edit-draft": () => editDraft("open"),
  "try-draft": () => editDraft("try"),
  "close-editor": () => enqueueUserAction(() => set({ isEditing: false })),
  "save-draft": () => enqueueExport(saveDraft),
};
