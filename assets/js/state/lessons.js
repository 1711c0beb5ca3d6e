// @ts-check
// Holds what a lesson sets aside. explorer/lessons/course.py says where each move leads.

/** @import { Opened, OpenedStep, Place, Scene } from "../transport/protocol" */
import { dismiss, offer } from "../messages.js";
import { ask } from "../transport/ask.js";
import { apply, edit, onEdits } from "./changes.js";
import { History } from "./history.js";
import { set, state } from "./store.js";
import { inTurn } from "./turns.js";

/** @type {Map<string, Scene>} steps as they were left, by place */
const edited = new Map();
let ownHistory = new History();

/** @param {OpenedStep} step */
function enter({ lesson, scene }) {
  const [left, key] = [state.lesson && JSON.stringify(state.lesson.place), JSON.stringify(lesson.place)];
  if (!left) ownHistory = state.history;
  else if (left === key) edited.delete(key);
  else if (state.lesson?.keeps_edits && state.history.canUndo) edited.set(left, state.scene);
  dismiss("last-scene");
  set({
    scene: edited.get(key) ?? scene,
    history: new History(),
    lesson: { ...lesson, visit: Symbol() },
    parked: state.parked ?? state.scene,
    sheet: null,
    tool: "add",
    gesture: null,
  });
}

/** Go on by one step, back by one, or with 0 start again.
 * @param {-1 | 0 | 1} by @param {(place: Place | undefined) => Place | undefined} from the present place, by default */
export const turn = (by, from = (place) => place) =>
  inTurn(async () => {
    const place = from(state.lesson?.place);
    if (!place) return;
    const { step } = await ask("turn", { place, by, own_data: place.own ? (state.ownData ?? state.parked) : null });
    if (step) enter(step);
  });

/** Within a turn, bring back the user's own scene and its history. */
function leaveLesson() {
  edited.clear();
  if (!state.parked) return;
  const own = { scene: state.parked, history: ownHistory };
  set({ ...own, lesson: null, parked: null, ownData: null, sheet: null, gesture: null });
}

/** Within a turn, leave the lesson. What the user has made or loaded in it is one click away. */
export function leaveWithOffer() {
  const { scene, history, ownData } = state;
  leaveLesson();
  if (!history.canUndo && !ownData) return;
  const keep = () => edit({ kind: "open-scene", scene });
  offer("Your own scene is back.", "Go on with the lesson's scene instead", keep, "last-scene");
}

/** Within a turn, show the scene or the step that a link or a file held. @param {Opened} opened */
export function show({ scene, step }) {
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
  onEdits((edits, before) => {
    const { lesson, scene, ownData } = state;
    if (lesson && state.sheet === "data" && edits.some(({ kind }) => kind === "set-data")) {
      around.set(before.points, [ownData, lesson.place.own]).set(scene.points, [scene, true]);
    }
    const source = around.get(scene.points);
    if (source) runOn(...source);
  });
}
