// @ts-check
// Shows the words and numbers of a panel's frame, which is Python's answer for that panel.
//
// They are the kernel's formula or a line's equation, a caption on the plane, the statistics, a summary for screen
// readers, and a "remark": a warning about the fit, with buttons that fix the problem. The owner of a `Readout` puts
// its elements in place.

/** @import { Fix, Frame, Scene } from "../transport/protocol" */
import { element, setAttribute, setText } from "../dom.js";
import { enqueueUserAction } from "../state/action-queue.js";
import { askPython } from "../state/python-requests.js";
import { applyReaction } from "../state/scene-changes.js";
import { sceneTaskMode, state } from "../state/store.js";
import { showIf } from "../utilities/elements.js";
import { dismissMessage, showError, showMessage } from "../utilities/messages.js";
import { termAttributes } from "./terms.js";

/** @typedef {Frame & { question: { scene: Scene } }} FrameWithScene a frame, with the scene that it was computed for */

/** The milliseconds between two updates during a drag. Faster would be a blur, and would slow the plane down. */
const DRAG_UPDATE_INTERVAL = 160;
/** A statistic whose name has more letters than this takes two cells. */
const MAX_SHORT_NAME_LENGTH = 22;

export class Readout {
  /** @type {FrameWithScene | null} */
  #lastFrame = null;
  #updatedAt = 0;
  /**
   * The timer that will show a frame which came too soon after the last.
   * @type {number | null}
   */
  #timer = null;
  /** Identifies the present remark. An unchanged remark is left alone, so it stays hidden if the user has hidden it. */
  #remarkKey = "";

  /** @type {HTMLElement} */
  #statistics = element("dl", { class: "statistics" });
  /** @type {HTMLElement} */
  #remark = element("div", { class: "remark", hidden: "", tabindex: 0 });
  /** @type {HTMLElement} */
  #kernelFormula = element("span", { class: "kernel" });
  /** @type {HTMLElement} The style sheet shows this in place of the kernel's formula, unless it is empty. */
  #equation = element("span", { class: "equation" });
  /** @type {HTMLElement} */
  #captionText = element("span");
  /** @type {HTMLElement} */
  #allClassesButton = element("button", {
    class: "icon icon-close",
    "data-control": "options",
    "aria-label": "Show all classes",
    title: "Show all classes",
  });

  /** @type {HTMLElement} */
  node = element("div", { class: "readout" }, this.#statistics, this.#remark);
  /** @type {HTMLElement} */
  formula = element("p", { class: "formula", ...termAttributes("kernel") }, this.#equation, this.#kernelFormula);
  /** @type {HTMLElement} */
  caption = element("p", { class: "caption", hidden: "" }, this.#captionText, this.#allClassesButton);
  /** @type {HTMLElement} */
  show3dButton = element("button", { "data-action": "show-3d", "data-control": "views" }, "3D");

  /** @param {number} panelIndex */
  constructor(panelIndex) {
    this.panelIndex = panelIndex;
    /** @type {HTMLElement} */
    this.summary = element("p", { id: `summary-${panelIndex}`, class: "unseen" });
    this.#allClassesButton.onclick = () => this.#applyFix("all-classes");
  }

  /** Whether a frame is waiting to be shown. */
  get isWaiting() {
    return this.#timer !== null;
  }

  /**
   * Shows a frame. During a drag it may have to wait a moment, and a newer frame then takes its place.
   * @param {FrameWithScene} frame
   */
  show(frame) {
    if (frame === this.#lastFrame) return;
    if (this.#timer !== null) clearTimeout(this.#timer);
    const delay = this.#timeUntilNextUpdate();
    if (delay > 0) {
      this.#timer = setTimeout(() => this.show(frame), delay);
      return;
    }
    this.#timer = null;
    this.#lastFrame = frame;
    this.#updatedAt = performance.now();

    this.#showCaption(frame);
    this.#update3dButton(frame);
    setText(this.#kernelFormula, frame.formula);
    setText(this.#equation, frame.equation);
    setAttribute(this.#kernelFormula, "title", frame.formula);
    setAttribute(this.#equation, "title", `${frame.equation}, with ${frame.formula}`);
    setText(this.summary, frame.summary);
    this.#showStatistics(frame.statistics);
    this.#showRemark(frame);
  }

  /** Updates during a drag fall on multiples of the interval, so all panels change together and share one layout. */
  #timeUntilNextUpdate() {
    if (!state.gesture || !this.#lastFrame) return 0;
    const nextUpdateAt = (Math.floor(this.#updatedAt / DRAG_UPDATE_INTERVAL) + 1) * DRAG_UPDATE_INTERVAL;
    return nextUpdateAt - performance.now();
  }

  /** @param {FrameWithScene} frame */
  #showCaption({ caption, sides, question }) {
    const showsBoundary = question.scene.panels[this.panelIndex].layers.includes("boundary");
    const showsOnePairOfClasses = sides !== null;
    setText(this.#captionText, caption);
    showIf(this.caption, caption && showsBoundary);
    showIf(this.#allClassesButton, showsOnePairOfClasses);
  }

  /** @param {FrameWithScene} frame */
  #update3dButton({ sides, liftable, question }) {
    const hasTwoClasses = sceneTaskMode(question.scene) === "two" || sides !== null;
    const title = liftable ? "Show the feature space in 3D" : "Show the surface of f in 3D";
    showIf(this.show3dButton, hasTwoClasses);
    setAttribute(this.show3dButton, "class", liftable ? "primary" : "");
    setAttribute(this.show3dButton, "title", title);
  }

  /** @param {Frame["statistics"]} statistics */
  #showStatistics(statistics) {
    if (this.#statistics.children.length !== statistics.length) {
      const emptyCells = statistics.map(() => element("div", {}, element("dt", termAttributes()), element("dd")));
      this.#statistics.replaceChildren(...emptyCells);
    }
    for (const [index, [name, value]] of statistics.entries()) {
      const cell = this.#statistics.children[index];
      cell.classList.toggle("long", name.length > MAX_SHORT_NAME_LENGTH);
      setText(cell.children[0], name);
      setText(cell.children[1], value);
    }
  }

  /** @param {Frame} frame */
  #showRemark({ remark, fixes, status, can_go_on }) {
    const text = status === "provisional" ? "Provisional: still solving…" : remark;
    const key = JSON.stringify([text, fixes, can_go_on]);
    if (key === this.#remarkKey) return;
    this.#remarkKey = key;

    const buttons = fixes.map((fix) => this.#fixButton(fix));
    if (can_go_on) buttons.push(element("button", { "data-action": "go-on" }, "Go on"));
    const hideButton = element("button", { class: "icon icon-close", "aria-label": "Hide this remark" });
    hideButton.onclick = () => showIf(this.#remark, false);
    this.#remark.replaceChildren(element("p", {}, text), ...buttons, hideButton);
    showIf(this.#remark, text);
  }

  /**
   * @param {Fix} fix
   * @returns {HTMLElement}
   */
  #fixButton({ name, label }) {
    const button = element("button", {}, label);
    button.onclick = () => this.#applyFix(name);
    return button;
  }

  /**
   * Asks Python for the edits that a fix stands for, and makes them.
   * @param {Fix["name"]} fix
   */
  #applyFix(fix) {
    if (fix === "nearest") {
      // This search takes many fits. Its promise is not returned, so that later actions do not wait for it.
      enqueueUserAction(() => {
        this.#applyNearestWorkingSetting().catch(showError);
      });
    } else {
      enqueueUserAction(async () =>
        applyReaction(await askPython("fix", { scene: state.scene, panel: this.panelIndex, fix })),
      );
    }
  }

  /** Looks for the nearest setting that can be fitted. It is dropped if the panel or the points change meanwhile. */
  async #applyNearestWorkingSetting() {
    const { scene } = state;
    const panel = this.panelIndex;
    showMessage("Looking for the nearest setting that works…", "working");
    const reaction = await askPython("fix", { scene, panel, fix: "nearest" }).finally(() => dismissMessage("working"));
    enqueueUserAction(() => {
      const isUnchanged = state.scene.points === scene.points && state.scene.panels[panel] === scene.panels[panel];
      if (isUnchanged) applyReaction(reaction);
    });
  }
}
