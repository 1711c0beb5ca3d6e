// @ts-check
// A pane that shows a view or a lesson's card, as the rest of the page sees it. Its `BlockLoader` fetches the blocks
// (text, controls and figures) from Python. The pane itself handles the use of those controls: it sends the control's
// name and input to Python, and applies the edits that come back. Each use waits in the page's action queue, so it
// acts on the scene that all earlier actions have left.

/** @import * as protocol from "../transport/protocol" */
/** @import { PaneContent } from "./block-loader.js" */
import { commitTyping, enqueueAction } from "../state/action-queue.js";
import { applyLessonReaction, moveToBuild } from "../state/lessons.js";
import { askPython, connection } from "../state/python-requests.js";
import { applyEditsNow, applyReaction, sceneChanges, setOptionEdit } from "../state/scene-changes.js";
import { state } from "../state/store.js";
import { messageOfError } from "../utilities/messages.js";
import { BlockLoader } from "./block-loader.js";
import { InputErrorTracker } from "./input-error.js";
import { UseCounter } from "./use-counter.js";

export class ViewPane {
  #uses = new UseCounter();
  #inputErrors = new InputErrorTracker();
  /**
   * By their controls, the texts that could not be sent because the server was away.
   * @type {Map<string, { text: string, contentKey: unknown }>}
   */
  #unsentTexts = new Map();
  #getContent;
  #loader;

  /** @param {() => PaneContent | null} getContent says what the pane is to show, or null while it is closed */
  constructor(getContent) {
    this.#getContent = getContent;
    this.#loader = new BlockLoader(getContent, this.#uses, this.#inputErrors);
    /** Subscribe to it to learn of new blocks. */
    this.store = this.#loader.store;
  }

  /**
   * Start to follow the page's state.
   * @param {HTMLElement} node the element in which the blocks are rendered
   */
  start(node) {
    this.#loader.start(node);
    sceneChanges.watch("latest", () => {
      const wasCleared = this.#inputErrors.clearOnSceneChange(this.columns);
      if (wasCleared) this.reload();
    });
    connection.watch("returnedAt", () => this.#sendUnsentTexts());
  }

  /** The blocks of each of the pane's columns. */
  get columns() {
    return this.store.state.columns;
  }

  /** The error to show under a control whose input Python has refused, or null. */
  get inputError() {
    return this.#inputErrors.current;
  }

  get isBusy() {
    return this.#loader.isBusy;
  }

  /** Whether the blocks reflect every use of a control so far. */
  get isUpToDate() {
    return this.#uses.areAllDisplayed;
  }

  /** Ask Python for the blocks again. */
  reload() {
    this.#loader.reload();
  }

  /**
   * Tell Python that the user has used a control, and apply its reaction.
   * @param {string} control the control's name
   * @param {protocol.UseControlRequest["input"]} input
   * @param {{ continuous?: boolean }} options A continuous control, such as a slider, gives many values in a row. They
   * make one step to undo, and a value that is still waiting is replaced by the next.
   */
  sendControlUse(control, input = null, { continuous = false } = {}) {
    const contentKey = this.#loader.contentKey;
    const mergeKey = continuous ? control : null;
    this.#enqueueUse(mergeKey, async (finishUse) => {
      const content = this.#getContent();
      if (!content || content.key !== contentKey) {
        // The control has gone while its use was waiting.
        finishUse();
        this.reload();
        return;
      }
      this.#unsentTexts.delete(control);
      const wasCleared = this.#inputErrors.clearOnUse(control);
      if (wasCleared) this.#loader.invalidate();
      try {
        const reaction = await this.#sendUse(content, control, input).finally(finishUse);
        await applyLessonReaction(reaction);
        this.applyReaction(reaction, mergeKey);
        // Answering a lesson's question moves the lesson on.
        if (reaction.answered && state.lesson?.asks) await moveToBuild(state.lesson.place, 1);
      } catch (error) {
        if (connection.state.isOffline && typeof input === "string") {
          this.#unsentTexts.set(control, { text: input, contentKey });
        }
        this.#inputErrors.record(control, input, messageOfError(error));
        this.reload();
      }
    });
  }

  /**
   * Handle a slider's new value. A slider that only sets one of the scene's options needs no request.
   * @param {protocol.Slider} slider
   * @param {number} value
   */
  moveSlider({ name, option: setsOption }, value) {
    if (!setsOption) {
      this.sendControlUse(name, value, { continuous: true });
      return;
    }
    this.#enqueueUse(name, (finishUse) => {
      finishUse();
      applyEditsNow([setOptionEdit(name, value)]);
    });
  }

  /**
   * Apply Python's reaction to the scene and to the view's state. Call it only from a queued action.
   * @param {protocol.Reaction} reaction
   * @param {string | null} mergeKey successive edits with the same key are one step to undo
   */
  applyReaction(reaction, mergeKey = null) {
    if (reaction.state) this.#loader.viewState = reaction.state;
    this.#loader.invalidate();
    applyReaction(reaction, mergeKey);
    this.#loader.update();
  }

  /** Send what was typed while the server was away. Otherwise the next blocks would overwrite it. */
  #sendUnsentTexts() {
    const unsentTexts = [...this.#unsentTexts];
    this.#unsentTexts.clear();
    for (const [control, { text, contentKey }] of unsentTexts) {
      if (contentKey === this.#loader.contentKey) this.sendControlUse(control, text);
    }
  }

  /**
   * @param {PaneContent} content
   * @param {string} control
   * @param {protocol.UseControlRequest["input"]} input
   */
  #sendUse({ subject, extraFields }, control, input) {
    return askPython("use", {
      scene: state.scene,
      subject,
      state: this.#loader.viewState,
      control,
      input,
      ...extraFields,
    });
  }

  /**
   * Count a use, and put its work into the action queue, after any text that was typed before it.
   * @param {string | null} mergeKey work with the same key as the last in the queue replaces it
   * @param {(finishUse: () => void) => unknown} work must call `finishUse`, which also finishes any replaced use
   */
  #enqueueUse(mergeKey, work) {
    this.#sendUnsentTexts();
    commitTyping();
    const useNumber = this.#uses.start();
    const finishUse = () => {
      this.#uses.lastFinished = useNumber;
      this.#loader.invalidate();
    };
    this.#loader.updateAriaBusy();
    enqueueAction(() => work(finishUse), mergeKey);
  }
}
