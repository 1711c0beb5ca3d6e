// @ts-check
// Prints the open lesson as notes, with a new page for each step. The pages are in the document only while the browser
// prints. notes-loader.js fetches their content beforehand.

/** @import { Block, NotePage } from "../transport/protocol" */
/** @import { LoadedNotes } from "./notes-loader.js" */
import { dismissMessage, showMessage } from "../utilities/messages.js";
import { Store } from "../utilities/store.js";
import { renderBlocks } from "./blocks.js";
import { loadedPictures } from "./lesson-pictures.js";
import { fetchNotes, loadedNotes, startPrefetchingNotes } from "./notes-loader.js";
import { paintPlanes } from "./notes-pictures.js";
import { markAsSeen } from "./seen-answers.js";
import { lessonCard } from "./side-pane.js";

/** @typedef {{ blocks: Block[], pictures: HTMLElement[] }} PrintedPage One picture with its text. */

const { createElement: h, useSyncExternalStore } = window.React;

const printout = new Store({ pages: /** @type {PrintedPage[]} */ ([]) });

/**
 * Put the pages into the document. With `data-printing` set, the style sheets print them in place of the app.
 * @param {PrintedPage[]} pages
 */
function setPages(pages) {
  document.documentElement.toggleAttribute("data-printing", pages.length > 0);
  printout.set({ pages });
}

/**
 * Return a page's text with its pictures: first the planes, and then the view's figure if that was fetched.
 * @param {NotePage} page
 * @param {LoadedNotes["figureImages"]} figureImages
 * @returns {PrintedPage}
 */
function layOutPage(page, figureImages) {
  const figureParts = page.figure?.items ?? [];
  const images = figureParts.flatMap((part) => figureImages.get(part) ?? []);
  return { blocks: page.blocks, pictures: [...paintPlanes(page), ...images] };
}

function layOutPages() {
  const loaded = loadedNotes();
  if (!loaded) {
    setPages([]);
    return;
  }
  const { notes, figureImages } = loaded;
  markAsSeen(notes.questions); // The notes give the solution of every question.
  setPages(notes.pages.map((page) => layOutPage(page, figureImages)));
}

/** Fetch the notes with all their figures, and open the browser's print dialog. */
export async function printNotes() {
  showMessage("Preparing the pages…", "offer");
  await Promise.all([fetchNotes({ withFigures: true }), loadedPictures()]).finally(() => dismissMessage("offer"));
  window.print();
}

/** Render the printed pages. This React component is empty except while the browser prints. */
export function LessonNotes() {
  const pages = useSyncExternalStore(printout.subscribe, () => printout.state.pages);
  return pages.map(({ blocks, pictures }, index) => {
    const text = renderBlocks(blocks, lessonCard);
    const beginsStep = blocks[0]?.kind === "step-title";
    const title = beginsStep ? text.shift() : null;
    /** @param {HTMLElement | null} container */
    const insertPictures = (container) => container?.replaceChildren(...pictures);
    const row = h("div", { className: "pictures", ref: insertPictures });
    return h("article", { key: index, className: beginsStep ? "step" : "" }, title, row, text);
  });
}

export function startNotes() {
  startPrefetchingNotes();
  addEventListener("beforeprint", layOutPages);
  addEventListener("afterprint", () => setPages([]));
}
