// Moving through lessons. The user's own scene, and its history, wait until the lesson is left.

import { Lane } from "./lane.js";
import { ask } from "./server.js";
import { canUndo, config, restart, set, state } from "./store.js";

export let card = null;
let ownHistory;
let loaded = null; // a scene with data that the user loaded during the lesson
let heading = null; // the step last asked for, so that quick presses of a clicker all count

const edited = new Map();
const keyOf = ({ name, step, own }) => [name, step, own].join();

function describe() {
  const { lesson, scene } = state;
  if (!lesson) return null;
  const { name, step, own, visit } = lesson;
  const needs = [scene.points, scene.test, scene.panels, scene.active, scene.source, own];
  return { topic: visit, live: false, request: { place: { lesson: name, step, own } }, needs };
}

export const isTurning = () => heading !== null;

export async function openStep(name, step, own = state.lesson?.own ?? false) {
  const target = (heading = { name, step, own });
  try {
    const { scene, controls, picking, asks } = await ask(`lesson/${encodeURIComponent(name)}/${step}`, own ? (loaded ?? state.parked ?? state.scene) : null);
    if (heading !== target) return;
    const entering = !state.lesson;
    const [left, key] = [state.lesson && keyOf(state.lesson), keyOf(target)];
    // A step that is left keeps its edits, unless it asks a question: that needs its first scene.
    if (left === key) edited.delete(key);
    else if (left && canUndo() && !state.lesson.asks) edited.set(left, state.scene);
    const lesson = { ...target, controls, picking, asks, visit: Math.random() };
    const before = restart(edited.get(key) ?? scene, { lesson, parked: state.parked ?? state.scene, sheet: null, tool: "add" });
    if (entering) ownHistory = before;
  } finally {
    if (heading === target) heading = null;
  }
}

/** Go on by one step, back by one, or with 0 start this one again. The lessons follow each other. */
export function turn(by) {
  const { name, step } = heading ?? state.lesson;
  const names = Object.keys(config.lessons);
  if (step + by >= 1 && step + by <= config.lessons[name]) return openStep(name, step + by);
  const neighbour = names[names.indexOf(name) + by];
  if (neighbour) return openStep(neighbour, by > 0 ? 1 : config.lessons[neighbour]);
}

/** Data loaded during a lesson is what the next steps run on. */
export function adoptData() {
  if (!state.lesson) return;
  loaded = state.scene;
  edited.clear();
  set({ lesson: { ...state.lesson, own: true } });
}

export function leaveLesson() {
  heading = loaded = null;
  edited.clear();
  if (state.lesson) restart(state.parked, { lesson: null, parked: null, sheet: null }, ownHistory);
}

export function startLessons() {
  const reveal = () => state.lesson?.picking && card.memo && set({ lesson: { ...state.lesson, picking: false } });
  card = new Lane("lesson", describe, { answered: reveal });
}
