// @ts-check
// What the teacher has the room do.

/** @import { OwnQuestion } from "../transport/protocol" */
/** @import { Class } from "./record.js" */
import { edit, react } from "../state/changes.js";
import { leaveWithOffer, turnFrom } from "../state/lessons.js";
import { set, state } from "../state/store.js";
import { ask } from "../transport/ask.js";
import { firstIdOf, isPlaced } from "./record.js";
import { askRound, closeRound } from "./rounds.js";

/** @type {OwnQuestion} */
const BEAT = { kind: "line", text: "Beat the machine: place the best line.", choices: "", answer: "" };

/** @param {Class} own @param {typeof state.scene | null} scene */
export const isSharedPlane = (own, scene) => Boolean(scene?.points.id.some((id) => isPlaced(own, id)));

/** Within a turn, like all that follows. @param {Class} own @param {OwnQuestion} question */
export async function askOwn(own, question, activity = /** @type {Class["activity"]} */ ("ask")) {
  askRound(own, await ask("pose", { scene: state.scene, question }), question);
  own.activity = activity;
  set({ sheet: null });
}

/** The shared plane is the teacher's own scene, so a lesson gives way to it. @param {Class} own */
async function sharePlane(own) {
  closeRound(own);
  const slide = state.lesson?.place;
  own.activity = "follow";
  if (slide) leaveWithOffer();
  own.slide = slide ?? own.slide;
  if (!isSharedPlane(own, state.scene)) react(await ask("activity", { scene: state.scene, activity: "place" }));
  Object.assign(own, { activity: "place", frozen: false });
  set({ sheet: null });
}

/** @param {Class} own @param {Class["activity"]} activity */
export async function switchTo(own, activity) {
  if (activity === own.activity) return;
  if (activity === "place") return sharePlane(own);
  if (activity === "beat") {
    react(await ask("activity", { scene: state.scene, activity }));
    return askOwn(own, BEAT, activity);
  }
  closeRound(own);
  own.activity = activity;
}

/** @param {Class} own */
export const backToSlide = (own) => own.slide && turnFrom(own.slide, 0);

/** It is a step to undo. @param {Class} own @param {string} id */
export function removePointsOf(own, id) {
  const first = firstIdOf(own, own.students[id]);
  edit({ kind: "remove-points", ids: Array.from({ length: own.invitation.points_each }, (_, n) => first + n) });
}
