// @ts-check
// What the teacher has the room do.

import { showMessage } from "../messages.js";
/** @import { OwnQuestion, Reaction } from "../transport/protocol" */
/** @import { Class } from "./record.js" */
import { edit, react } from "../state/changes.js";
import { leaveWithOffer, turnFrom } from "../state/lessons.js";
import { set, state } from "../state/store.js";
import { ask } from "../transport/ask.js";
import { button } from "./buttons.js";
import { changed } from "./current.js";
import { answersIn, firstIdOf, isSharedPlane, openRound } from "./record.js";
import { askRound, closeRound, isOwn } from "./rounds.js";

/** @type {OwnQuestion} */
const BEAT = { kind: "line", text: "Beat the machine: place the best line.", choices: "", answer: "" };

/** Within a turn, like all that follows. The edits come with the question, which hides what they would show.
 * @param {Class} own @param {OwnQuestion} question @param {Reaction} [first] */
export async function askOwn(own, question, first) {
  const posed = await ask("pose", { scene: state.scene, question });
  closeRound(own);
  own.activity = "follow"; // or the edits would bring a lesson's question back
  if (first) react(first);
  set({ sheet: null });
  // The same words on other points are another question.
  askRound(own, { ...posed, key: String(own.rounds.length) }, question);
  own.activity = question === BEAT ? "beat" : "ask";
  changed();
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
  const [round, before] = [openRound(own), own.activity];
  if (activity === before) return;
  await begin(own, activity);
  if (!round || !isOwn(round) || round.stage === "answer" || !answersIn(own, round).length) return;
  const bringBack = button(
    "Bring it back",
    () => {
      askRound(own, round.posed, round.subject, round);
      own.activity = before;
    },
    "primary",
  );
  showMessage("The question is put away. Its answers are kept.", "question", bringBack);
}

/** @param {Class} own @param {Class["activity"]} activity */
async function begin(own, activity) {
  if (activity === "place") return sharePlane(own);
  if (activity === "beat") return askOwn(own, BEAT, await ask("activity", { scene: state.scene, activity }));
  closeRound(own);
  own.activity = own.lecturing = activity;
}

/** @param {Class} own */
export const backToSlide = (own) => own.slide && turnFrom(own.slide, 0);

/** It is a step to undo. @param {Class} own @param {string} id */
export function removePointsOf(own, id) {
  const first = firstIdOf(own, own.students[id]);
  edit({ kind: "remove-points", ids: Array.from({ length: own.invitation.points_each }, (_, n) => first + n) });
}
