// Puts a lane's blocks into their slots, changing as little as it can. A block is a Dash component as JSON.
// Components with an id are updated in place; a slot is rebuilt only when something else in it differs.

import { byId } from "./dom.js";
import { cameraOf } from "./marking.js";

const setProps = (id, props) => window.dash_clientside.set_props(id, props);
const hasId = (value) => value?.props?.id !== undefined;

/** The block without what can be updated in place, and the components that it has with an id. */
function dissect(block) {
  const live = [];
  const shape = JSON.stringify(block ?? null, (_, value) => (hasId(value) ? (live.push(value.props), [value.type, value.props.id]) : value));
  return { shape, live };
}

export class Slots {
  shown = new Map(); // by slot
  controls = new Map(); // by name: the control's props, with the value that it has now

  constructor(lane) {
    this.lane = lane;
  }

  values() {
    return new Map([...this.controls].map(([name, props]) => [name, props.value]));
  }

  /** `asked` holds the controls' values when the request left; one that the user has changed since stays. */
  fill(columns, asked = new Map()) {
    const controls = new Map();
    const updates = [];
    for (const { id } of document.querySelectorAll(`#${this.lane}-body .slot`)) {
      const [column, place] = id.split("-").slice(1);
      const block = columns[column]?.[place] ?? null;
      const [now, before] = [dissect(block), this.shown.get(id) ?? dissect(null)];
      for (const props of now.live.filter(({ id: own }) => own.control)) {
        const [name, old] = [props.id.control, this.controls.get(props.id.control)];
        if (old && asked.has(name) && String(old.value) !== String(asked.get(name))) props.value = old.value;
        controls.set(name, props);
      }
      if (now.shape !== before.shape) updates.push([id, { children: structuredClone(block) }]);
      else now.live.forEach((props, n) => updates.push(this.difference(props, before.live[n])));
      this.shown.set(id, now);
    }
    this.controls = controls;
    for (const [id, props] of updates) if (Object.keys(props).length) setProps(id, props);
  }

  difference(props, before) {
    const differs = (name) => (name === "value" ? String(props.value) !== String(before.value) : JSON.stringify(props[name]) !== JSON.stringify(before[name]));
    const changed = structuredClone(Object.fromEntries(Object.keys(props).filter(differs).map((name) => [name, props[name]])));
    const camera = changed.figure && cameraOf(byId(props.id)?.querySelector(".js-plotly-plot"));
    if (camera && changed.figure.layout.scene) changed.figure.layout.scene.camera = camera;
    return [props.id, changed];
  }
}
