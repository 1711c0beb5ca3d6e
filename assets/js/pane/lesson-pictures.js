// @ts-check
// Loads the pictures of the open lesson, and puts them into its card and its printed notes.
//
// Python writes a picture as <img data-picture="its name">, without its content, because the card's text is sent again
// after each move of a drag. The pictures are fetched once, when the lesson opens.

/** @import { CurrentBuild } from "../transport/protocol" */
import { askPython } from "../state/python-requests.js";
import { state, subscribeOutsideDrags } from "../state/store.js";
import { requiredElement } from "../utilities/elements.js";

/**
 * The pictures by their digests. Holding an image keeps it decoded, so that it is there at once when the page prints.
 * @type {Map<string, { image: HTMLImageElement, loaded: Promise<unknown> }>}
 */
const pictures = new Map();

/** Gives each picture on the card and in the notes its content, as far as that has been loaded. */
function showPictures() {
  const digests = state.lesson?.pictures ?? {};
  const nodes = /** @type {NodeListOf<HTMLImageElement>} */ (document.querySelectorAll("img[data-picture]"));
  for (const node of nodes) {
    const digest = digests[node.dataset.picture ?? ""];
    const source = pictures.get(digest)?.image.src;
    if (!source || node.dataset.digest === digest) continue;
    node.dataset.digest = digest;
    node.src = source;
  }
}

/**
 * Starts to load one picture. If that fails, it is tried again after the next change of the page.
 * @param {CurrentBuild} lesson
 * @param {string} name
 */
function load(lesson, name) {
  const digest = lesson.pictures[name];
  const image = new Image();
  const loaded = askPython("picture", { place: lesson.place, name }).then(
    ({ text }) => {
      image.src = text;
      showPictures();
      return image.decode().catch(() => null); // A damaged picture shows its description.
    },
    () => pictures.delete(digest),
  );
  pictures.set(digest, { image, loaded });
}

/** Loads the pictures that the open lesson lacks, and forgets those of other lessons. */
function followLesson() {
  const { lesson } = state;
  const entries = Object.entries(lesson?.pictures ?? {});
  for (const digest of pictures.keys()) {
    if (!entries.some(([, wanted]) => wanted === digest)) pictures.delete(digest);
  }
  for (const [name, digest] of entries) {
    if (lesson && !pictures.has(digest)) load(lesson, name);
  }
  if (entries.length > 0) showPictures();
}

/** Resolves, once they are loaded, to the open lesson's pictures as pairs of a name and a data: URL. */
export async function loadedPictures() {
  followLesson();
  await Promise.all([...pictures.values()].map(({ loaded }) => loaded));
  return Object.entries(state.lesson?.pictures ?? {}).map(([name, digest]) => {
    const url = pictures.get(digest)?.image.src;
    if (!url) throw new Error(`The picture ${name} could not be loaded. Try again.`);
    return [name, url];
  });
}

export function startLessonPictures() {
  const observer = new MutationObserver(showPictures);
  for (const id of ["lesson", "notes"]) observer.observe(requiredElement(id), { childList: true, subtree: true });
  subscribeOutsideDrags(followLesson);
}
