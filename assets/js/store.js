// The scene and its history, and the state of the page that is no part of any scene.

const HISTORY = 200;
const listeners = [];
let past = [];
let future = [];
let lastStep = { tag: null, time: 0 };

export const config = {};
export const state = {
  scene: null,
  tool: "add",
  sign: 1,
  sheet: null, // the data, points or help sheet, which covers the scene's view
  theme: "light",
  notation: "w",
  presenting: false,
  gesture: null, // while a drag or a slider is held: { point } for a dragged point
  lesson: null,
  parked: null, // the user's own scene, during a lesson
};

export const subscribe = (listener) => listeners.push(listener);
export const style = () => ({ theme: state.theme, notation: state.notation, presenting: state.presenting });
export const openView = () => state.sheet ?? (Object.hasOwn(config.views, state.scene.view) ? state.scene.view : null);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
export const same = (a, b) => Boolean(a && b) && a.length === b.length && a.every((item, i) => item === b[i]);

export function set(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

function fitted({ points, test }) {
  const ends = ["x", "y"].map((axis) => {
    const values = [...points[axis], ...test[axis]];
    return values.length ? [Math.min(...values), Math.max(...values)] : [-2, 2];
  });
  const widest = Math.max(...ends.map(([low, high]) => high - low)) || 20;
  const [x, y] = ends.map(([low, high]) => {
    const pad = Math.max(0.1 * (high - low || widest), 1e-10 * Math.abs(high), 1e-140);
    return [Math.max(low - pad, -1e100), Math.min(high + pad, 1e100)];
  });
  return { x, y };
}

const framed = (scene) => (scene.window ? scene : { ...scene, window: fitted(scene) });

/** A change that undo does not stop at: the window, the selection, the open view. */
export function amend(changes) {
  set({ scene: framed({ ...state.scene, ...changes }) });
}

/** A change that can be undone. One gesture is one step, and so are quick repeats with the same tag. */
export function commit(changes, tag = null) {
  const now = performance.now();
  const continues = state.gesture ? lastStep.tag === state.gesture : tag && tag === lastStep.tag && now - lastStep.time < 800;
  if (!continues) past = [...past.slice(1 - HISTORY), { scene: state.scene, reframes: "window" in changes }];
  lastStep = { tag: state.gesture ?? tag, time: now };
  future = [];
  amend(changes);
}

function travel(from, to) {
  const step = from.pop();
  if (!step) return;
  const { window, view, options } = state.scene;
  to.push({ scene: state.scene, reframes: step.reframes });
  lastStep = { tag: null, time: 0 };
  set({ scene: step.reframes ? step.scene : { ...step.scene, window, view, options }, gesture: null });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** The server has refused the scene. Take back the last step if that was the cause, and keep the history. */
export function revert(accepted) {
  const settings = ({ points, panels }) => [points, ...panels.flatMap(({ kernel, C }) => [kernel, C])];
  const [before, isSound] = [past.at(-1)?.scene, (scene) => same(settings(scene), settings(accepted))];
  const lastStepOnly = before && isSound(before) && !isSound(state.scene);
  set({ scene: lastStepOnly ? past.pop().scene : { ...accepted, strings: state.scene.strings }, gesture: null });
}

/** Begin again at this scene with the given history, and return the history so far. */
export function restart(scene, changes = {}, history = { past: [], future: [] }) {
  const before = { past, future };
  ({ past, future } = history);
  set({ scene: framed(scene), gesture: null, ...changes });
  return before;
}
