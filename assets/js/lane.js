// The browser's end of a lane (see explorer/lanes.py): one request in flight, the newest state next.

import { byId, setAttribute } from "./dom.js";
import { applyEdit } from "./edits.js";
import { ask, client, onReturn } from "./server.js";
import { Slots } from "./slots.js";
import { same, state, style, subscribe } from "./store.js";

const WATCHDOG = 2000; // ms without an answer, after which we check that the server is there
const LOST = 40_000; // ms, after which we ask again
const REST = 5; // during a drag a view rests this many times as long as it worked, so the plane keeps its pace

export class Lane {
  serial = 0;
  changed = {};
  restUntil = 0;

  /** `describe` gives null while the lane is closed, or its `topic`, `request`, `needs` and whether it is `live`. */
  constructor(name, describe, hooks = {}) {
    Object.assign(this, { name, describe, hooks, slots: new Slots(name) });
    subscribe(() => this.pump());
    onReturn(() => this.resend());
  }

  get busy() {
    return Boolean(this.flying || this.timer);
  }

  /** Let the view know that a control or a button was used. */
  tell(name, value) {
    this.changed[name] = value;
    this.pump();
  }

  resend() {
    this.changed = { ...this.flying?.changed, ...this.changed };
    this.flying = this.needs = null;
    this.pump();
  }

  pump() {
    const wanted = this.describe();
    if (wanted?.topic !== this.topic) {
      if (!wanted || this.hooks.clears) this.slots.fill([]);
      Object.assign(this, { topic: wanted?.topic, memo: null, needs: null, flying: null, changed: {} });
    }
    const hurried = Boolean(state.gesture);
    const needs = wanted && [...wanted.needs, state.theme, state.notation, state.presenting];
    const current = same(needs, this.needs) && !Object.keys(this.changed).length && (hurried || !this.hurried);
    if (wanted && !current && !this.flying && (!hurried || wanted.live)) {
      const wait = hurried ? this.restUntil - performance.now() : 0;
      clearTimeout(this.timer);
      this.timer = wait > 0 ? setTimeout(() => ((this.timer = null), this.pump()), wait) : null;
      if (!this.timer) this.send(wanted.request, needs, hurried);
    }
    setAttribute(byId(`${this.name}-body`), "aria-busy", this.busy);
  }

  send(request, needs, hurried) {
    const { changed, memo } = this;
    const flying = { serial: ++this.serial, changed, values: this.slots.values(), since: performance.now() };
    Object.assign(this, { flying, needs, hurried, changed: {} });
    const data = { ...request, serial: flying.serial, scene: state.scene, client, style: style(), hurried, changed, memo };
    window.dash_clientside.set_props(`${this.name}-request`, { data });
    const watch = setInterval(() => {
      if (this.flying !== flying) clearInterval(watch);
      else if (performance.now() - flying.since > LOST) this.resend();
      else ask("alive").catch(() => {});
    }, WATCHDOG);
  }

  async answered({ serial, columns, edit, again, memo, forgotten }) {
    const { flying } = this;
    if (serial !== flying?.serial) return;
    if (forgotten) {
      await this.hooks.forgotten();
      return this.resend();
    }
    if (memo !== undefined) this.memo = memo;
    if (again) this.needs = null;
    this.slots.fill(columns, flying.values);
    if (edit) applyEdit(edit, state.scene.active, Object.keys(flying.changed).find((name) => this.slots.controls.has(name)));
    if (edit) this.hooks.edited?.(edit);
    // Charts draw after Dash has rendered, and that is part of the cost.
    for (let frame = 0; frame < 3 && !document.hidden; frame++) await new Promise(requestAnimationFrame);
    if (this.flying !== flying) return;
    this.restUntil = performance.now() + REST * (performance.now() - flying.since - 40);
    this.flying = null;
    this.hooks.answered?.();
    this.pump();
  }
}
