// Mouse, pen and touch on a panel's plane.

import { addPoints, flipPoints, movePoint, removePoints, select, setOptions } from "./edits.js";
import { isAsking } from "./frames.js";
import { mark } from "./marking.js";
import { same, set, state } from "./store.js";
import { pan, zoom } from "./viewport.js";

const BRUSH = 26; // pixels
const SPRAY_INTERVAL = 45; // ms
const reachOf = (event) => (event.pointerType === "touch" ? 20 : 9);

/** The points near a pixel, or near the way to it `from` another, the nearest first. */
function pointsWithin(view, [px, py], reach, from = [px, py]) {
  const { x, y } = state.scene.points;
  const [wayX, wayY] = [from[0] - px, from[1] - py];
  const found = [];
  for (let i = 0; i < x.length; i++) {
    const [dx, dy] = [view.px(x[i]) - px, view.py(y[i]) - py];
    const along = Math.min(Math.max((dx * wayX + dy * wayY) / (wayX ** 2 + wayY ** 2) || 0, 0), 1);
    const distance = Math.hypot(dx - along * wayX, dy - along * wayY);
    if (distance <= reach) found.push([distance, i]);
  }
  return found.sort((a, b) => a[0] - b[0]).map(([, i]) => i);
}

export const handlesOf = (panel) => (panel.frame?.marks ?? []).filter(({ kind }) => kind === "handle");

export function moveHandle({ option, origin, axis }, [x, y]) {
  const offset = [x - origin[0], y - origin[1]];
  setOptions({ [option]: axis ? offset[0] * axis[0] + offset[1] * axis[1] : offset });
}

function under(panel, [px, py], event) {
  const view = panel.viewport;
  const handle = handlesOf(panel).find(({ x, y }) => Math.hypot(view.px(x) - px, view.py(y) - py) <= reachOf(event) + 4);
  return { handle, point: pointsWithin(view, [px, py], reachOf(event))[0] };
}

/** What a press starts. `move` follows the pointer once it has left the spot; `click` runs if it never did. */
function gestureFor(panel, start, event) {
  const { handle, point } = under(panel, start, event);
  const at = (spot) => panel.viewport.at(...panel.viewport.clamp(...spot));
  const sign = event.shiftKey ? -state.sign : state.sign;
  const panning = { move: (spot, last) => pan(panel.viewport, spot[0] - last[0], spot[1] - last[1]) };
  if (event.button === 1) return panning;
  if (handle) return { move: (spot) => moveHandle(handle, at(spot)) };
  if (state.tool === "spray") {
    const spray = ([px, py]) => {
      const [angle, distance] = [2 * Math.PI * Math.random(), BRUSH * Math.sqrt(Math.random())];
      addPoints([[...at([px + distance * Math.cos(angle), py + distance * Math.sin(angle)]), sign]]);
    };
    return { brush: spray, repeats: true };
  }
  if (state.tool === "erase") return { brush: (spot, from) => removePoints(pointsWithin(panel.viewport, spot, BRUSH / 1.5, from)) };
  if (state.tool === "flip" || event.altKey) return { ...panning, click: () => point !== undefined && flipPoints([point]) };
  if (point !== undefined && !event.shiftKey) {
    const { x, y } = state.scene.points;
    const grip = [panel.viewport.px(x[point]) - start[0], panel.viewport.py(y[point]) - start[1]];
    return { point, click: () => select(point), move: ([px, py]) => movePoint(point, ...at([px + grip[0], py + grip[1]])) };
  }
  const option = !event.shiftKey && panel.frame?.click;
  const click = () => (option ? setOptions({ [option]: at(start) }) : state.lesson?.picking || addPoints([[...at(start), sign]]));
  return { ...panning, click };
}

export function listenToPointer(panel) {
  const { canvas } = panel;
  const down = new Map();
  let gesture = null;
  let corner = null;
  const spotOf = ({ clientX, clientY }) => {
    const { left, top } = down.size ? corner : canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  function end() {
    clearInterval(gesture?.timer);
    gesture = null;
    if (state.gesture) set({ gesture: null });
  }

  function pinch(last, spot, other) {
    const apart = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    pan(panel.viewport, (spot[0] - last[0]) / 2, (spot[1] - last[1]) / 2);
    zoom(apart(spot) / apart(last), panel.viewport.at((spot[0] + other[0]) / 2, (spot[1] + other[1]) / 2));
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1 || !panel.viewport || (event.ctrlKey && event.pointerType === "mouse")) return;
    corner = canvas.getBoundingClientRect();
    const start = spotOf(event);
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, start);
    end();
    if (down.size > 1) return set({ gesture: {} });
    const started = (gesture = { ...gestureFor(panel, start, event), start, spot: start });
    if (!started.brush) return;
    set({ gesture: {} });
    started.brush(start);
    if (started.repeats) started.timer = setInterval(() => started.brush(started.spot), SPRAY_INTERVAL);
  });

  // A pointermove waits for the next frame. Where the browser offers the move sooner, the request gains that time.
  for (const type of ["pointerrawupdate", "pointermove"]) canvas.addEventListener(type, (event) => {
    const last = down.get(event.pointerId);
    if (!panel.viewport || (type === "pointerrawupdate" && (!last || isAsking()))) return;
    const spot = spotOf(event);
    if (same(spot, last)) return;
    if (!last) {
      const { handle, point } = under(panel, spot, event);
      canvas.classList.toggle("over", Boolean(handle) || (point !== undefined && state.tool === "add"));
      return mark(point === undefined ? [] : [point], true);
    }
    down.set(event.pointerId, spot);
    if (down.size === 2) return pinch(last, spot, [...down].find(([id]) => id !== event.pointerId)[1]);
    if (!gesture) return;
    if (gesture.brush) {
      gesture.spot = spot;
      return gesture.repeats || gesture.brush(spot, last);
    }
    if (!gesture.moved) {
      if (Math.hypot(spot[0] - gesture.start[0], spot[1] - gesture.start[1]) < reachOf(event) / 2.5) return;
      gesture.moved = true;
      mark([]);
      set({ gesture: { point: gesture.point } });
    }
    if (state.gesture) gesture.move(spot, gesture.spot); // an undo during the drag has ended it
    gesture.spot = spot;
  });

  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => {
      if (!down.delete(event.pointerId)) return;
      const click = type === "pointerup" && gesture && !gesture.moved && gesture.click;
      end();
      if (click) click();
    });
  }
  canvas.addEventListener("pointerleave", () => mark([], true));
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const { point } = under(panel, spotOf(event), event);
    if (point !== undefined && !down.size) removePoints([point]);
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const notches = Math.max(Math.min(event.deltaY * (event.deltaMode ? 30 : 1), 150), -150);
    zoom(Math.exp(-notches * (event.ctrlKey ? 0.008 : 0.0015)), panel.viewport.at(...spotOf(event)));
  }, { passive: false });
}
