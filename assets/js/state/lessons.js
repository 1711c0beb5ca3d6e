// @ts-check
// Holds what a lesson sets aside. explorer/lessons/course.py says where each move leads.

/** @import { Opened, OpenedStep, Place, Scene } from "../transport/protocol" */
import { dismiss, offer, showMessage } from "../messages.js";
import { ask } from "../transport/ask.js";
import { apply, edit, onEdits } from "./changes.js";
import { finishGlide, playEdits } from "./glide.js";
import { History } from "./history.js";
import { set, state } from "./store.js";
import { inTurn, onTurn } from "./turns.js";

/** @type {Map<string, { build: number, scene: Scene, history: History }>} edited steps, as they were left */
const edited = new Map();
let ownHistory = new History();

/** @param {Place} place */
const keyOf = (place) => JSON.stringify({ ...place, build: 0 });

/** @param {OpenedStep} step */
function enter({ lesson, scene }) {
  const [left, key, { history }] = [state.lesson?.place, keyOf(lesson.place), state];
  if (!left) ownHistory = history;
  else if (keyOf(left) !== key && history.canUndo)
    edited.set(keyOf(left), { build: left.build, scene: state.scene, history });
  const found = edited.get(key)?.build === lesson.place.build ? edited.get(key) : undefined;
  edited.delete(key);
  dismiss("last-scene");
  set({
    scene: found?.scene ?? scene,
    history: found?.history ?? new History(),
    lesson: { ...lesson, visit: Symbol() },
    parked: state.parked ?? state.scene,
    sheet: null,
    tool: "add",
    gesture: null,
  });
}

/** Within a turn, go on by one build, back by one, or with 0 open it afresh. @param {Place} place @param {-1 | 0 | 1} by */
export async function turnFrom(place, by) {
  const ownData = place.own ? (state.ownData ?? state.parked ?? state.scene) : null;
  const { step, edits, glide } = await ask("turn", { scene: state.scene, place, by, own_data: ownData });
  if (!step) return;
  if (!edits || !state.lesson) return enter(step);
  set({ lesson: { ...step.lesson, visit: state.lesson.visit }, sheet: null });
  playEdits(edits, glide);
}

/** @param {-1 | 0 | 1} by @param {(place: Place | undefined) => Place | undefined} from the present place, by default */
export const turn = (by, from = (place) => place) =>
  inTurn(() => {
    const place = from(state.lesson?.place);
    return place && turnFrom(place, by);
  });

/** @type {(by: -1 | 1) => boolean} */
let takesPress = () => false;

/** @param {typeof takesPress} listener is offered each press of Next or Back before the lesson is */
export function onPress(listener) {
  takesPress = listener;
}

/** @param {-1 | 0 | 1} by */
export const press = (by) => turn(by, (place) => (by && takesPress(by) ? undefined : place));

/** The start of a step, on the data that the user has loaded for the lessons. @param {string} name @param {number} step */
export const goTo = (name, step) =>
  turn(0, (place) =>
    place?.name === name
      ? { ...place, step, build: 0 }
      : { name, step, build: 0, own: Boolean(place?.own && state.ownData), files: [] },
  );

/** Within a turn, bring back the user's own scene and its history. */
function leaveLesson() {
  edited.clear();
  if (!state.parked) return;
  const own = { scene: state.parked, history: ownHistory };
  set({ ...own, lesson: null, parked: null, ownData: null, sheet: null, gesture: null });
}

/** Within a turn, leave the lesson. What the user has made or loaded in it is one click away. */
export function leaveWithOffer() {
  const { scene, history, ownData, lesson } = state;
  leaveLesson();
  if (!lesson || (!history.canUndo && !ownData)) return;
  const keep = () => edit({ kind: "open-scene", scene });
  offer("Your own scene is back.", "Go on with the lesson's scene instead", keep, "last-scene");
}

/** Within a turn, show the scene or the step that a link or a file held. @param {Opened} opened */
export function show({ scene, step, presenting, problem }) {
  if (presenting) set({ presenting });
  if (problem) showMessage(problem, "mistakes");
  if (step) enter(step);
  if (!scene) return;
  leaveLesson();
  set({ sheet: null });
  apply([{ kind: "open-scene", scene }]);
}

/** @param {Scene | null} ownData @param {boolean} own */
function runOn(ownData, own) {
  const { lesson } = state;
  if (!lesson || (ownData === state.ownData && own === lesson.place.own)) return;
  edited.clear();
  set({ ownData, lesson: { ...lesson, place: { ...lesson.place, own } } });
}

/** What the Data sheet loads during a lesson is what the next steps run on, until that is undone. */
export function startLessons() {
  /** @type {WeakMap<Scene["points"], Parameters<runOn>>} by the points before and after each load */
  const around = new WeakMap();
  onTurn(finishGlide);
  onEdits((edits, before) => {
    const { lesson, scene, ownData } = state;
    if (lesson && state.sheet === "data" && edits.some(({ kind }) => kind === "set-data")) {
      around.set(before.points, [ownData, lesson.place.own]).set(scene.points, [scene, true]);
    }
    const source = around.get(scene.points);
    if (source) runOn(...source);
  });
}
