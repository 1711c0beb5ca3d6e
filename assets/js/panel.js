// One panel: its canvas, its kernel and C, and its read-out.

import { element, setAttribute, setText } from "./dom.js";
import { changePanel } from "./edits.js";
import { showSprite } from "./markers.js";
import { Painter } from "./paint.js";
import { Slider } from "./sliders.js";
import { amend, config, set, state } from "./store.js";
import { Viewport } from "./viewport.js";

const READABLE = 100; // ms between changes of the read-out during a drag: faster is a blur, and costs frames

const iconButton = (icon, label, action) =>
  element("button", { class: `icon icon-${icon}`, "aria-label": label, title: label, "data-action": action, "data-control": "panels" });

export class Panel {
  frame = null; // the last answer from the server, with the window and the number of points that it was for
  sliders = [];

  constructor(index) {
    this.index = index;
    const name = `Panel ${index + 1}`;
    const described = { role: "application", "aria-label": `${name}: the plane. Press ? for the keys.`, "aria-describedby": `summary-${index}` };
    this.canvas = element("canvas", { class: "layer input", tabindex: 0, ...described });
    this.painter = new Painter(this.canvas);
    this.held = element("canvas", { class: "pin held", hidden: "" });
    this.rings = [0, 1].map(() => element("div", { class: "pin ring", hidden: "" }));
    this.cursor = element("div", { class: "pin cursor", hidden: "" });
    this.remark = element("div", { class: "remark", hidden: "" });
    this.plane = element("div", { class: "plane" }, ...this.painter.nodes, this.held, ...this.rings, this.cursor, this.remark);

    const kinds = Object.entries(config.kernels).map(([kind, { title }]) => element("option", { value: kind }, title));
    this.kind = element("select", { "aria-label": `${name}: kernel`, "data-control": "kernel" }, ...kinds, element("option", { value: "" }, "Built…"));
    this.kind.onchange = () => this.chooseKernel(this.kind.value);
    this.lift = element("button", { "data-action": "show-3d", "data-control": "views" }, "3D");
    this.ghost = iconButton("ghost", "Pin this boundary, to compare", "ghost");
    this.close = iconButton("close", "Remove this panel", "remove-panel");
    this.formula = element("p", { class: "formula" });
    this.cost = new Slider({ ...config.cost, endless: true }, (C) => changePanel(index, { C }, "C"));
    this.parameters = element("div", { class: "parameters" }, this.cost.node);
    this.statistics = element("dl", { class: "statistics" });
    this.summary = element("p", { id: `summary-${index}`, class: "unseen" });
    const head = element("div", { class: "head" }, this.kind, this.lift, this.ghost, this.close);
    const side = element("div", { class: "side" }, head, this.formula, this.parameters, this.statistics);
    const inner = element("div", { class: "inner" }, this.plane, side, this.summary);
    this.node = element("section", { "data-panel": index, "aria-label": name }, inner);
    for (const type of ["pointerdown", "focusin"]) {
      this.node.addEventListener(type, () => state.scene.active !== index && amend({ active: index }), true);
    }
  }

  chooseKernel(kind) {
    if (kind) return changePanel(this.index, { kernel: config.kernels[kind].text });
    this.kind.value = this.frame?.kind ?? "";
    set({ sheet: null, scene: { ...state.scene, view: "builder" } });
  }

  resize(width, height) {
    const [left, bottom] = state.presenting ? [44, 24] : [38, 19];
    this.size = [width, height];
    this.plot = { left, top: 5, width: Math.max(width - left - 5, 10), height: Math.max(height - bottom - 5, 10) };
  }

  /** Follow the scene in all that needs no answer from the server. */
  follow(room) {
    const { scene } = state;
    const { C, ghost } = scene.panels[this.index];
    this.viewport = this.plot && new Viewport(this.plot, room, scene);
    this.cost.show(C);
    setAttribute(this.ghost, "aria-pressed", Boolean(ghost));
    setAttribute(this.node, "data-active", scene.panels.length > 1 && scene.active === this.index);
    this.close.hidden = scene.panels.length === 1;
    this.showCursor(this.cursorAt);
    const dragged = state.gesture?.point;
    if (dragged !== undefined) this.pin(this.held, scene.points.x[dragged], scene.points.y[dragged]);
  }

  showCursor(position) {
    this.cursorAt = position;
    this.cursor.hidden = !position;
    if (position) this.pin(this.cursor, ...position);
  }

  /** Moving an element costs no repaint, so the dragged point and the marks never wait for one. */
  pin(node, x, y) {
    if (this.viewport) node.style.transform = `translate(${this.viewport.px(x)}px, ${this.viewport.py(y)}px) translate(-50%, -50%)`;
  }

  paint() {
    if (!this.viewport) return;
    const drawn = this.painter.paint(this);
    this.held.hidden = !drawn.held;
    if (drawn.held) showSprite(this.held, drawn.held);
    if (!this.frame) return;
    this.describe(this.frame);
    setAttribute(this.node, "data-status", this.frame.status);
    setAttribute(this.node, "data-support", drawn.support);
    this.node.dataset.points = drawn.points;
  }

  describe(frame) {
    if (frame === this.described) return;
    const wait = state.gesture && this.described ? this.describedAt + READABLE - performance.now() : 0;
    clearTimeout(this.later);
    if (wait > 0) return (this.later = setTimeout(() => this.describe(this.frame), wait));
    this.later = null;
    this.described = frame;
    this.describedAt = performance.now();
    if (this.kind.value !== frame.kind) this.kind.value = frame.kind;
    setText(this.formula, frame.formula);
    setAttribute(this.formula, "title", frame.formula);
    setAttribute(this.lift, "class", frame.origin ? "primary" : "");
    setAttribute(this.lift, "title", frame.origin ? "Show the feature space in 3D" : "Show the surface of f in 3D");
    setText(this.summary, frame.summary);
    if (this.statistics.children.length !== frame.statistics.length) {
      this.statistics.replaceChildren(...frame.statistics.map(() => element("div", {}, element("dt"), element("dd"))));
    }
    frame.statistics.forEach((pair, row) => pair.forEach((text, n) => setText(this.statistics.children[row].children[n], text)));
    this.showSliders(frame);
    this.showRemark(frame);
  }

  showSliders(frame) {
    const shape = frame.sliders.map(({ path, scale }) => path + scale).join();
    if (shape !== this.shape) {
      this.shape = shape;
      for (const slider of this.sliders) slider.node.remove();
      this.sliders = frame.sliders.map((settings, n) => new Slider(settings, (value) => {
        const { before, after } = this.described.sliders[n];
        changePanel(this.index, { kernel: before + value + after }, `parameter ${n}`);
      }));
      this.parameters.append(...this.sliders.map((slider) => slider.node));
    }
    // A frame for an older kernel must not pull a slider back from under the pointer.
    if (frame.kernel === state.scene.panels[this.index].kernel) frame.sliders.forEach(({ value }, n) => this.sliders[n].show(value));
  }

  showRemark({ remark, fixes, status }) {
    const text = status === "provisional" ? "Provisional: still solving…" : remark;
    const key = text + JSON.stringify(fixes);
    if (key === this.remarked) return;
    this.remarked = key;
    const buttons = fixes.map(({ label, edit, action }) =>
      element("button", { "data-action": action ?? "edit", "data-value": JSON.stringify(edit ?? null) }, label));
    const hide = element("button", { class: "icon icon-close", "aria-label": "Hide this remark" });
    hide.onclick = () => (this.remark.hidden = true);
    this.remark.replaceChildren(element("p", { title: text }, text), ...buttons, hide);
    this.remark.hidden = !text;
  }
}
