// @ts-check
// The controls of a panel: its kernel menu, its sliders and its button for further options.
//
// The values of C, ν, ε and the class weights are read from the scene. Which of them the panel has, and the sliders of
// its kernel, come with each "frame", which is Python's answer for the panel. A "path" names one setting, such as "C".
// All changes go through the page's queue of actions, and so take effect in the order in which they were made.

/** @import { KernelSlider, LessonControl, OwnSlider, SliderRange } from "../transport/protocol" */
/** @import { Panel as PanelSettings } from "../transport/protocol" */
/** @import { Panel } from "./panel.js" */
/** @import { SliderValue } from "./slider.js" */
import { element } from "../dom.js";
import { enqueueAction, enqueueUserAction } from "../state/action-queue.js";
import { rememberedKernel } from "../state/kernel-memory.js";
import { askPython } from "../state/python-requests.js";
import { haveSameItems } from "../state/reply-validity.js";
import { applyEditsNow, applyReaction, enqueueEdit, showView } from "../state/scene-changes.js";
import { config, state } from "../state/store.js";
import { dismissMessage } from "../utilities/messages.js";
import { OptionsPopover } from "./options-popover.js";
import { Slider } from "./slider.js";

/**
 * @typedef {object} SliderSpec describes a slider that the panel should have
 * @property {string} path
 * @property {SliderRange} range
 * @property {SliderValue | null} value null leaves the slider where it is, until the next frame has come
 * @property {LessonControl} controlGroup the name by which a lesson shows or hides it
 * @property {(value: SliderValue) => void} onSlide
 * @property {number} [classIndex] the class whose weight it sets
 */

/** The last entries of the kernel menu, which open a view. The first is shown for any kernel that has no entry. */
const ENTRIES_FOR_VIEWS = [
  { name: "", title: "Built…", view: "builder" },
  { name: "own-formula", title: "Type a formula…", view: "formula" },
  { name: "own-map", title: "Type a feature map…", view: "map" },
];

/**
 * Returns those of a panel's settings that the edit "set-setup" replaces together.
 * @param {PanelSettings} settings
 */
function pickSetup({ formulation, nu, epsilon, multiclass, pair, class_weight }) {
  return { formulation, nu, epsilon, multiclass, pair, class_weight };
}

/**
 * Returns a weight for each class. It is 1 unless the user has set it by hand.
 * @param {PanelSettings} settings
 * @param {string[]} classes
 */
function manualClassWeights({ class_weight }, classes) {
  if (class_weight === "balanced") return classes.map(() => 1);
  return classes.map((_, index) => class_weight[index] ?? 1);
}

export class PanelControls {
  #panel;
  /** @type {Map<string, Slider>} */
  #sliders = new Map();
  /**
   * All that the controls depended on when they were last written. Writing them again would slow a drag down.
   * @type {unknown[]}
   */
  #lastInputs = [];
  /** The number of changes that wait in the queue. While there are any, the controls stay as the user has left them. */
  #pendingChanges = 0;
  /**
   * The kernel's text that a slider wrote last, with the template that it used.
   * @type {{ kernel: string, template: KernelSlider } | null}
   */
  #lastSlide = null;

  /**
   * @param {Panel} panel
   * @param {string} panelName for screen readers
   */
  constructor(panel, panelName) {
    this.#panel = panel;
    const kernels = [...config.kernels, ...ENTRIES_FOR_VIEWS];
    const choices = kernels.map(({ name, title }) => element("option", { value: name }, title));
    /** @type {HTMLSelectElement} */
    this.kernelMenu = element("select", { "aria-label": `${panelName}: kernel`, "data-control": "kernel" }, ...choices);
    this.kernelMenu.onchange = () => this.#chooseKernel(this.kernelMenu.value);
    this.options = new OptionsPopover(panelName, (path, key) => this.#setFromText(path, key));
    /**
     * Holds the sliders.
     * @type {HTMLElement}
     */
    this.node = element("div", { class: "parameters" });
  }

  /** Writes the panel's settings into the controls, if anything has changed. */
  update() {
    const { settings, currentFrame, frame } = this.#panel;
    if (this.#pendingChanges > 0 || !settings) return;
    if (frame && !state.gesture) this.options.show(frame.choices);

    const panelRanges = frame?.numbers ?? [config.cost];
    const kernelRanges = frame?.sliders ?? [];
    const isFrameCurrent = Boolean(currentFrame);
    const inputs = [
      settings,
      state.scene.classes,
      state.scene.task,
      isFrameCurrent,
      ...panelRanges.flatMap(({ path, high }) => [path, high]),
      ...kernelRanges.map(({ value }) => value),
    ];
    if (haveSameItems(inputs, this.#lastInputs)) return;
    this.#lastInputs = inputs;

    if (currentFrame && this.kernelMenu.value !== currentFrame.kind) this.kernelMenu.value = currentFrame.kind;
    this.#showSliders([
      ...panelRanges.map((range) => this.#panelSliderSpec(range)),
      ...kernelRanges.map((range) => this.#kernelSliderSpec(range, isFrameCurrent)),
      ...this.#classWeightSpecs(),
    ]);
  }

  /**
   * Describes the slider for C, ν or ε.
   * @param {OwnSlider} range
   * @returns {SliderSpec}
   */
  #panelSliderSpec(range) {
    const { path } = range;
    /** @param {SliderValue} value */
    const onSlide = (value) => {
      if (path === "C") this.#setCost(value);
      else this.#changeSetup(path, () => ({ [path]: value }));
    };
    return { path, range, value: this.#panel.settings[path], controlGroup: "C", onSlide };
  }

  /**
   * Describes the slider for one of the kernel's numbers.
   * @param {KernelSlider} range
   * @param {boolean} isFrameCurrent whether the range is for the kernel that the panel has now
   * @returns {SliderSpec}
   */
  #kernelSliderSpec(range, isFrameCurrent) {
    return {
      path: range.path,
      range,
      value: isFrameCurrent ? range.value : null,
      controlGroup: "parameters",
      onSlide: (value) => this.#setKernelNumber(range.path, value),
    };
  }

  /**
   * Describes a slider for each class if the weights are set by hand, and otherwise none.
   * @returns {SliderSpec[]}
   */
  #classWeightSpecs() {
    const { classes, task } = state.scene;
    const { settings } = this.#panel;
    const areSetByHand = settings.class_weight !== "balanced" && settings.class_weight.length > 0;
    if (task !== "classify" || !areSetByHand) return [];

    return manualClassWeights(settings, classes).map((value, classIndex) => {
      const path = `weight-${classIndex}`;
      const range = { ...config.class_weight, symbol: `Weight of ${classes[classIndex]}` };
      /** @param {SliderValue} weight */
      const onSlide = (weight) =>
        this.#changeSetup(path, (latestSettings) => ({
          class_weight: manualClassWeights(latestSettings, classes).with(classIndex, Number(weight)),
        }));
      return { path, range, value, controlGroup: "options", onSlide, classIndex };
    });
  }

  /**
   * Shows exactly these sliders. One that is there already keeps its element, since the user may be holding it.
   * @param {SliderSpec[]} specs
   */
  #showSliders(specs) {
    const previousSliders = this.#sliders;
    this.#sliders = new Map();
    for (const { path, range, value, controlGroup, onSlide, classIndex } of specs) {
      const key = [path, range.scale, range.symbol].join();
      const onType = (/** @type {string} */ text) => this.#setFromText(path, text);
      const slider = previousSliders.get(key) ?? new Slider(range, { onSlide, onType }, controlGroup);
      const allowsHardMargin = path === "C" && state.scene.task === "classify";
      if (classIndex !== undefined) slider.showClassMarker(classIndex);
      slider.setRange(range, allowsHardMargin);
      if (value !== null) slider.show(value);
      this.#sliders.set(key, slider);
    }

    for (const [key, slider] of previousSliders) {
      if (!this.#sliders.has(key)) slider.node.remove();
    }
    for (const [position, slider] of [...this.#sliders.values()].entries()) {
      const nodeInPlace = this.node.children[position] ?? null;
      if (nodeInPlace !== slider.node) this.node.insertBefore(slider.node, nodeInPlace);
    }
  }

  /**
   * Makes a change, and leaves the controls alone until it has had its turn. They then show the scene again, which
   * puts them back if the change was refused.
   * @param {() => void} enqueueChange
   */
  #submit(enqueueChange) {
    this.#pendingChanges++;
    enqueueChange();
    enqueueAction(() => {
      this.#pendingChanges--;
      this.#lastInputs = [];
      this.update();
    });
  }

  /**
   * Switches to a kernel from the menu, with the numbers that it last had here. An entry with dots opens a view.
   * @param {string} name
   */
  #chooseKernel(name) {
    const entry = config.kernels.find((kernel) => kernel.name === name);
    if (!entry) {
      const view = ENTRIES_FOR_VIEWS.find((viewEntry) => viewEntry.name === name)?.view ?? "builder";
      this.#submit(() => showView(view));
      return;
    }
    const panel = this.#panel.index;
    this.#submit(() =>
      enqueueEdit((scene) => [{ kind: "set-kernel", panel, kernel: rememberedKernel(scene, panel, entry) }]),
    );
  }

  /** @param {SliderValue} C */
  #setCost(C) {
    const panel = this.#panel.index;
    this.#submit(() => enqueueEdit({ kind: "set-cost", panel, C }, `C ${panel}`));
  }

  /**
   * Changes ν, ε or the class weights. Changes of one path in a row are one step to undo.
   * @param {string} path
   * @param {(settings: PanelSettings) => Partial<PanelSettings>} getChanges it is called when the change has its turn
   */
  #changeSetup(path, getChanges) {
    const panel = this.#panel.index;
    const undoKey = `${path} ${panel}`;
    this.#submit(() =>
      enqueueEdit((scene) => {
        const settings = scene.panels[panel];
        if (!settings) return [];
        return [{ kind: "set-setup", panel, setup: pickSetup({ ...settings, ...getChanges(settings) }) }];
      }, undoKey),
    );
  }

  /**
   * Sets any setting from a text, which Python reads.
   * @param {string} path
   * @param {string} text
   */
  #setFromText(path, text) {
    dismissMessage("problem");
    this.#submit(() => enqueueUserAction(async () => applyReaction(await this.#askToSet(path, text))));
  }

  /**
   * Asks Python for the edits that give a setting the value in a text.
   * @param {string} path
   * @param {string} text
   */
  #askToSet(path, text) {
    return askPython("parameter", { scene: state.scene, panel: this.#panel.index, path, text });
  }

  /**
   * Sets one of the kernel's numbers. That is instant if there is a template to fill in, and otherwise asks Python.
   * @param {string} path
   * @param {SliderValue} value
   */
  #setKernelNumber(path, value) {
    const panel = this.#panel.index;
    const undoKey = state.gesture ?? `${path} ${panel}`;
    const changeKernel = () => {
      const template = this.#findKernelTemplate(path);
      // The queue waits for a promise that an action returns.
      if (!template) return this.#askToSet(path, String(value)).then((reaction) => applyReaction(reaction, undoKey));
      const kernel = template.before + value + template.after;
      this.#lastSlide = { kernel, template };
      applyEditsNow([{ kind: "set-kernel", panel, kernel }], undoKey);
      return undefined;
    };
    this.#submit(() => enqueueUserAction(changeKernel));
  }

  /**
   * Returns the present kernel's text with a gap for one number, if the page knows it.
   * The last slide's template still holds if nothing else has changed the kernel since, even before its frame comes.
   * @param {string} path
   */
  #findKernelTemplate(path) {
    const lastSlide = this.#lastSlide;
    if (lastSlide?.template.path === path && lastSlide.kernel === this.#panel.settings?.kernel) {
      return lastSlide.template;
    }
    return this.#panel.currentFrame?.sliders.find((slider) => slider.path === path);
  }
}
