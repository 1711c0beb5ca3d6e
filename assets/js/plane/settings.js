// @ts-check
// A panel's kernel menu and sliders. C is read off the scene; the kernel's parts come with each frame.

/** @import { KernelSlider } from "../transport/protocol" */
/** @import { Panel } from "./panel.js" */
import { element } from "../dom.js";
import { dismiss } from "../messages.js";
import { apply, edit, react, showView } from "../state/changes.js";
import { same } from "../state/reads.js";
import { config, state } from "../state/store.js";
import { enqueue, inTurn } from "../state/turns.js";
import { ask } from "../transport/ask.js";
import { Slider } from "./slider.js";

export class Settings {
  /** @type {Slider[]} */
  sliders = [];
  shape = "";
  /** @type {unknown[]} what was written last: during a drag, writing it again costs frames */
  shown = [];
  /** Changes that wait for their turn. Until it comes, the controls stay as the user has left them. */
  pending = 0;
  /** @type {{ kernel: string, template: KernelSlider } | null} the kernel that a slider made last, and how */
  made = null;

  /** @param {Panel} panel @param {string} name */
  constructor(panel, name) {
    this.panel = panel;
    const entries = [...config.kernels, { name: "", title: "Built…" }];
    const options = entries.map((entry) => element("option", { value: entry.name }, entry.title));
    /** @type {HTMLSelectElement} */
    this.menu = element("select", { "aria-label": `${name}: kernel`, "data-control": "kernel" }, ...options);
    this.menu.onchange = () => this.chooseKernel(this.menu.value);
    /** @param {number | "inf"} C */
    const slide = (C) => this.change(() => edit({ kind: "set-cost", panel: panel.index, C }, `C ${panel.index}`));
    this.cost = new Slider(config.cost, { slide, type: (text) => this.type("C", text) }, true);
    /** @type {HTMLElement} */
    this.node = element("div", { class: "parameters" }, this.cost.node);
  }

  /** @param {() => void} start queues the change */
  change(start) {
    this.pending++;
    start();
    enqueue(() => {
      this.pending--;
      this.shown = [];
      this.show();
    });
  }

  /** @param {string} name */
  chooseKernel(name) {
    const kernel = config.kernels.find((entry) => entry.name === name)?.text;
    this.change(() => (kernel ? edit({ kind: "set-kernel", panel: this.panel.index, kernel }) : showView("builder")));
  }

  /** @param {string} path @param {string} text */
  askFor(path, text) {
    return ask("parameter", { scene: state.scene, panel: this.panel.index, path, text });
  }

  /** @param {string} path @param {string} text */
  type(path, text) {
    dismiss("problem");
    this.change(() => inTurn(async () => react(await this.askFor(path, text))));
  }

  /** Fills the value into the kernel's text, unless the kernel has changed since that text was cut.
   * @param {string} path @param {number | "inf"} value */
  slide(path, value) {
    const { panel } = this;
    const key = state.gesture ?? `${path} ${panel.index}`;
    const work = () => {
      const isOwn = this.made?.template.path === path && this.made.kernel === panel.settings?.kernel;
      const template = isOwn ? this.made?.template : panel.currentFrame?.sliders.find((own) => own.path === path);
      if (!template) return this.askFor(path, String(value)).then((reaction) => react(reaction, key));
      this.made = { kernel: template.before + value + template.after, template };
      return apply([{ kind: "set-kernel", panel: panel.index, kernel: this.made.kernel }], key);
    };
    this.change(() => inTurn(work));
  }

  show() {
    const { settings, currentFrame: frame } = this.panel;
    if (this.pending || !settings) return;
    const now = [settings, Boolean(frame), ...(frame?.sliders ?? []).map(({ value }) => value)];
    if (same(now, this.shown)) return;
    this.shown = now;
    this.cost.show(settings.C);
    if (!frame) return;
    if (this.menu.value !== frame.kind) this.menu.value = frame.kind;
    const shape = frame.sliders.map(({ path, scale }) => path + scale).join();
    if (shape !== this.shape) {
      this.shape = shape;
      const old = this.sliders;
      this.sliders = frame.sliders.map(
        (range) =>
          new Slider(range, {
            slide: (value) => this.slide(range.path, value),
            type: (text) => this.type(range.path, text),
          }),
      );
      this.node.append(...this.sliders.map((slider) => slider.node));
      for (const slider of old) slider.node.remove();
    }
    for (const [n, { value }] of frame.sliders.entries()) this.sliders[n].show(value);
  }
}
