// @ts-check
// Keeps the newest text of a lesson's card in sight. A step's text is revealed in parts, called builds. For a reader
// the card scrolls to the newest part. In presenter mode the card is a slide, and its text shrinks to fit instead.

import { state, subscribeOutsideDrags } from "../state/store.js";
import { requiredElement } from "../utilities/elements.js";
import { Store } from "../utilities/store.js";
import { loadMathFont } from "./math-font.js";

const TEXT_COLUMN = "#lesson .column:nth-child(3)";
const MIN_TEXT_SCALE = 0.4;
const TEXT_SCALE_STEP = 0.04;
const FORMULA_WIDTH_SHARE = 0.98; // A formula's width is not exactly proportional to the size of its font.

const reader = new Store({
  /**
   * The place in the lesson at which the reader last scrolled or pressed anything. While the lesson stays there, new
   * numbers in the text must not pull the card back.
   */
  lastActivePlace: /** @type {unknown} */ (undefined),
  /** Whether the card already showed the hint for a second try when it was last laid out. */
  hasSeenHint: false,
});

/**
 * Shrink each displayed formula that is wider than the slide, so that the words around it can keep their size.
 * For a reader, such a formula scrolls sideways instead.
 * @param {HTMLElement} column
 */
function fitDisplayedFormulas(column) {
  const formulas = /** @type {NodeListOf<HTMLElement>} */ (column.querySelectorAll(".math.display"));
  for (const formula of formulas) {
    formula.style.removeProperty("--formula-fit");
    if (state.presenting && formula.scrollWidth > formula.clientWidth) {
      const scale = (FORMULA_WIDTH_SHARE * formula.clientWidth) / formula.scrollWidth;
      formula.style.setProperty("--formula-fit", scale.toFixed(3));
    }
  }
}

/**
 * Set the CSS variable --fit, the factor on the font's size. A slide gets the largest at which its text fits.
 * @param {HTMLElement} column
 */
function fitText(column) {
  for (let scale = 1; scale >= MIN_TEXT_SCALE; scale -= TEXT_SCALE_STEP) {
    column.style.setProperty("--fit", scale.toFixed(2));
    fitDisplayedFormulas(column);
    const fits = column.scrollHeight <= column.clientHeight && column.scrollWidth <= column.clientWidth;
    if (!state.presenting || fits) break;
  }
}

/**
 * Scroll to the top for a step's first build, and to the end for a later one, or when a wrong answer brings its hint.
 * @param {HTMLElement} column
 */
function scrollToNewestText(column) {
  const place = state.lesson?.place;
  const hasHint = column.querySelector(".second-try") !== null;
  const isHintNew = hasHint && !reader.state.hasSeenHint;
  reader.set({ hasSeenHint: hasHint });
  if (place === reader.state.lastActivePlace && !isHintNew) return;
  const isLaterBuild = (place?.build ?? 0) > 0;
  column.scrollTop = isLaterBuild || hasHint ? column.scrollHeight : 0;
}

function layOutText() {
  const column = /** @type {HTMLElement | null} */ (document.querySelector(TEXT_COLUMN));
  if (!column) return;
  column.tabIndex = state.presenting ? -1 : 0; // A reader can scroll it by keyboard. A slide never scrolls.
  fitText(column);
  scrollToNewestText(column);
}

/**
 * Load the formulas' font when a lesson opens, and bring the card into view at each new step.
 * @param {HTMLElement} card
 */
function followLesson(card) {
  /** @type {symbol | undefined} */
  let previousVisit;
  subscribeOutsideDrags(() => {
    const { lesson, embeddedControls } = state;
    // The font is fetched before the first formula is due, and for the browser's Print, which does not wait for it.
    if (lesson && previousVisit === undefined) loadMathFont();
    // Where the page scrolls, the bar would otherwise take the room of the figure.
    if (lesson && lesson.visit !== previousVisit && !embeddedControls)
      requestAnimationFrame(() => card.scrollIntoView());
    previousVisit = lesson?.visit;
  });
}

export function startSlides() {
  const card = requiredElement("lesson");
  new MutationObserver(layOutText).observe(card, { childList: true, subtree: true, characterData: true });
  new ResizeObserver(layOutText).observe(card);
  document.fonts.addEventListener("loadingdone", layOutText); // Formulas take their size when their font arrives.
  for (const type of ["wheel", "touchmove", "pointerdown"]) {
    addEventListener(type, () => reader.set({ lastActivePlace: state.lesson?.place }), { passive: true });
  }
  followLesson(card);
}
