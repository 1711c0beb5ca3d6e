// @ts-check
// Keeps a pane's blocks up to date. Blocks are the text, controls and figures that Python builds for a view or for a
// lesson's card. Each reply also says which parts of the scene Python read, and the loader asks again only when one of
// those parts, or a setting, has changed. It has one request in flight at a time.

/** @import { SceneDependencies } from "../state/reply-validity.js" */
/** @import * as protocol from "../transport/protocol" */
/** @import { InputErrorTracker } from "./input-error.js" */
/** @import { UseCounter } from "./use-counter.js" */
import { setAttribute } from "../dom.js";
import { askPython, connection } from "../state/python-requests.js";
import { DEPENDS_ON_WHOLE_SCENE, haveSameItems, isReplyStillValid } from "../state/reply-validity.js";
import { currentStyle, state, subscribe } from "../state/store.js";
import { showError } from "../utilities/messages.js";
import { Store } from "../utilities/store.js";
import { PressGuard } from "./press-guard.js";
import { saveAnswers } from "./seen-answers.js";

/**
 * What a pane is to show.
 * @typedef {object} PaneContent
 * @property {unknown} key identifies the content. When it changes, the pane starts afresh.
 * @property {protocol.ViewRequest["subject"]} subject a view's name, or a place in a lesson
 * @property {boolean} updatesDuringDrag
 * @property {Pick<protocol.ViewRequest, "slide" | "answers" | "draft" | "open_place" | "marking">} extraFields
 * more fields for each request
 */

/**
 * What a request for blocks depended on.
 * @typedef {object} RequestInputs
 * @property {protocol.Scene} scene
 * @property {SceneDependencies} reads the parts of the scene that Python read; until it replies, all of it
 * @property {unknown[]} settings all inputs other than the scene
 * @property {boolean} interactive whether it was sent during a drag, when Python may give a rougher result
 */

const REST_FACTOR = 5; // During a drag a view rests this many times as long as it worked, so the plane keeps its pace.
const FRAMES_TO_DRAW = 3; // Charts draw after React has rendered, and that counts as part of the work.
const IDLE_FRAMES_MS = 40; // About this much of the wait for those frames is no work.

/**
 * List all that a request depends on, apart from the scene, in a form that can be compared item by item.
 * @param {PaneContent} content
 */
function listSettings({ subject, extraFields }) {
  const { slide, answers, draft, open_place, marking } = extraFields;
  return [...Object.values(currentStyle()), subject, JSON.stringify(slide), answers, draft, open_place, marking];
}

async function waitForChartsToDraw() {
  // A hidden tab has no animation frames.
  for (let frame = 0; frame < FRAMES_TO_DRAW && !document.hidden; frame++) await new Promise(requestAnimationFrame);
}

export class BlockLoader {
  store = new Store({
    /** The blocks of each column. */
    columns: /** @type {protocol.Block[][]} */ ([]),
    /** Counts how often the pane was emptied for other content. */
    resetCount: 0,
    /** The scene of the latest reply. It is set once that reply's blocks are on the screen. */
    displayedScene: /** @type {protocol.Scene | null} */ (null),
  });
  /** @type {protocol.ViewState | undefined} What the view remembers beyond the scene, such as a table's page. */
  viewState;
  /** @type {unknown} The `key` of the present content. */
  contentKey;

  /** @type {RequestInputs | null} The latest request, or null if its blocks are known to be out of date. */
  #latestRequest = null;
  /** @type {RequestInputs | null} */
  #requestInFlight = null;
  /** @type {number | null} */
  #restTimer = null;
  #restUntil = 0;
  #pressGuard = new PressGuard();
  /** @type {HTMLElement | undefined} */
  #node;
  #getContent;
  #uses;
  #inputErrors;

  /**
   * @param {() => PaneContent | null} getContent returns null while the pane is closed
   * @param {UseCounter} uses
   * @param {InputErrorTracker} inputErrors
   */
  constructor(getContent, uses, inputErrors) {
    this.#getContent = getContent;
    this.#uses = uses;
    this.#inputErrors = inputErrors;
  }

  /**
   * Start to follow the page's state.
   * @param {HTMLElement} node the element in which the blocks are rendered
   */
  start(node) {
    this.#node = node;
    subscribe(() => this.update());
    connection.watch("returnedAt", () => this.reload());
    this.#pressGuard.listenTo(node);
  }

  /** Whether new blocks are on their way, or a control's use is still being handled. */
  get isBusy() {
    return this.#requestInFlight !== null || this.#restTimer !== null || !this.#uses.areAllFinished;
  }

  updateAriaBusy() {
    setAttribute(this.#node, "aria-busy", this.isBusy);
  }

  /** Mark the blocks as out of date, so that the next update asks for new ones. */
  invalidate() {
    this.#latestRequest = null;
  }

  /** Ask for new blocks, even if nothing seems to have changed. */
  reload() {
    this.invalidate();
    this.update();
  }

  /** Catch up with the page's state, and ask for new blocks if the present ones are out of date. */
  update() {
    const content = this.#getContent();
    if (content?.key !== this.contentKey) this.#switchTo(content);
    if (content) this.#requestIfNeeded(content);
    this.updateAriaBusy();
  }

  /**
   * Forget all that belonged to the previous content.
   * @param {PaneContent | null} content
   */
  #switchTo(content) {
    this.contentKey = content?.key;
    this.#latestRequest = null;
    this.#requestInFlight = null;
    this.#inputErrors.discard();
    this.viewState = undefined;
    // One step's card stays until the next has come, so that the page does not jump.
    const isLessonCard = typeof content?.subject === "object";
    if (!isLessonCard) this.store.set({ columns: [], resetCount: this.store.state.resetCount + 1 });
  }

  /**
   * Send a request if the blocks are out of date. During a drag, wait for the end of the rest first.
   * @param {PaneContent} content
   */
  #requestIfNeeded(content) {
    const interactive = Boolean(state.gesture);
    if (this.#requestInFlight || (interactive && !content.updatesDuringDrag)) return;
    const settings = listSettings(content);
    if (this.#isLatestRequestValid(settings, interactive)) return;

    clearTimeout(this.#restTimer ?? undefined);
    this.#restTimer = null;
    const restLeft = this.#restUntil - performance.now();
    if (interactive && restLeft > 0) {
      this.#restTimer = setTimeout(() => this.#endRest(), restLeft);
    } else {
      this.#load(content, { scene: state.scene, reads: DEPENDS_ON_WHOLE_SCENE, settings, interactive });
    }
  }

  /**
   * Return whether a new request would give the same blocks as the latest one.
   * @param {unknown[]} settings
   * @param {boolean} interactive
   */
  #isLatestRequestValid(settings, interactive) {
    const request = this.#latestRequest;
    if (!request) return false;
    if (request.interactive && !interactive) return false; // The drag has ended, so the full result is due.
    return haveSameItems(request.settings, settings) && isReplyStillValid(request.reads, request.scene, state.scene);
  }

  #endRest() {
    this.#restTimer = null;
    this.update();
  }

  /**
   * Ask Python for the blocks, and show them. Give up if the pane switches to other content meanwhile.
   * @param {PaneContent} content
   * @param {RequestInputs} request
   */
  async #load({ subject, extraFields }, request) {
    const { scene, interactive } = request;
    const sentViewState = this.viewState;
    const lastUseIncluded = this.#uses.lastFinished;
    const startTime = performance.now();
    this.#latestRequest = request;
    this.#requestInFlight = request;

    const fields = { scene, subject, state: sentViewState, interactive, ...extraFields };
    const reply = await askPython("view", fields).catch(showError);
    if (this.#pressGuard.isPressed) await this.#pressGuard.nextRelease();
    if (this.#requestInFlight !== request) return;

    if (reply) {
      request.reads = reply.reads;
      if (reply.again) this.invalidate(); // Python has more to compute.
      if (this.viewState === sentViewState) this.viewState = reply.state;
      this.#uses.lastDisplayed = lastUseIncluded;
      this.#inputErrors.discardIfFieldChanged(this.store.state.columns, reply.columns);
      this.store.set({ columns: reply.columns });
      // A student's answers that have changed meanwhile must not be overwritten. The card is then reloaded anyway.
      if (reply.answers && state.answers === extraFields.answers) saveAnswers(reply.answers);
      await waitForChartsToDraw();
      if (this.#requestInFlight !== request) return;
    }

    const workTime = performance.now() - startTime - IDLE_FRAMES_MS;
    this.#restUntil = performance.now() + REST_FACTOR * workTime;
    this.#requestInFlight = null;
    if (reply) this.store.set({ displayedScene: scene });
    this.update();
  }
}
