// @ts-check
// Fetches the open lesson's notes for printing. The browser's own Print command waits for no request, so the text and
// the planes are fetched in advance, when the lesson opens. The views' figures take longer. They are fetched only for
// the page's own Print button and for Ctrl+P.

/** @import { NotesReply } from "../transport/protocol" */
/** @import { FigurePart } from "./notes-pictures.js" */
import { askPython } from "../state/python-requests.js";
import { haveSameItems } from "../state/reply-validity.js";
import { state, subscribeOutsideDrags } from "../state/store.js";
import { Store } from "../utilities/store.js";
import { PRINT_STYLE, paintFigures } from "./notes-pictures.js";

/** @typedef {{ notes: NotesReply, figureImages: Map<FigurePart, HTMLImageElement> }} LoadedNotes */

// Prefetching the notes for more of the user's own points would keep the server from the lecture for seconds.
const MAX_POINTS_TO_PREFETCH = 500;

const loader = new Store({
  /** All that the notes depend on. The list is replaced when any of its items changes. */
  inputs: /** @type {unknown[]} */ ([]),
  /** The notes for those inputs, once they have arrived. */
  loaded: /** @type {LoadedNotes | null} */ (null),
  requestsInFlight: 0,
});

/** Return the open lesson's notes, or null if they have not arrived. */
export const loadedNotes = () => loader.state.loaded;

export const isFetchingNotes = () => loader.state.requestsInFlight > 0;

/** Return the scene with the user's own data if the lesson is being shown on that, and otherwise null. */
function userData() {
  if (!state.lesson?.place.own) return null;
  return state.ownData ?? state.parked;
}

/**
 * Fetch the open lesson's notes, and keep them unless their inputs have changed meanwhile.
 * @param {{ withFigures: boolean }} options
 */
export async function fetchNotes({ withFigures }) {
  const { lesson } = state;
  if (!lesson) return;
  const requestedInputs = loader.state.inputs;
  loader.set({ requestsInFlight: loader.state.requestsInFlight + 1 });
  try {
    const request = { place: lesson.place, own_data: userData(), figures: withFigures };
    const notes = await askPython("notes", request, PRINT_STYLE);
    const figureImages = await paintFigures(notes);
    if (loader.state.inputs !== requestedInputs) return;
    // A late prefetch must not replace notes that have their figures.
    if (withFigures || !loader.state.loaded) loader.set({ loaded: { notes, figureImages } });
  } finally {
    loader.set({ requestsInFlight: loader.state.requestsInFlight - 1 });
  }
}

/** If the notes' inputs have changed, drop the old notes and fetch new ones. */
function prefetchNotes() {
  const place = state.lesson?.place;
  const data = userData();
  const inputs = [place?.name, data, place?.files?.[0]?.digest, place?.draft_text, place?.student, state.notation];
  if (haveSameItems(inputs, loader.state.inputs)) return;
  loader.set({ inputs, loaded: null });

  const pointCount = data?.points.id.length ?? 0;
  if (pointCount > MAX_POINTS_TO_PREFETCH) return;
  // A failure is ignored here. The page's own Print button tries again, and tells what is wrong.
  fetchNotes({ withFigures: false }).catch(() => {});
}

export function startPrefetchingNotes() {
  subscribeOutsideDrags(prefetchNotes);
}
