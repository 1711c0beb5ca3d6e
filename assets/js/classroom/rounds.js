// @ts-check
// Questions to the room. Each is open, then tallied, then answered. A lesson's follows the lesson's builds.

/** @import { Mark, OwnQuestion, Place, Posed, Scene } from "../transport/protocol" */
/** @import { Class, Round } from "./record.js" */
import { dismiss, Reported, sentenceOf, showMessage } from "../messages.js";
import { onEdits } from "../state/changes.js";
import { onPress, turn } from "../state/lessons.js";
import { same } from "../state/reads.js";
import { set, state, subscribe } from "../state/store.js";
import { ask, onReturn } from "../transport/ask.js";
import { changed, led, onChange } from "./current.js";
import { answersIn, openRound } from "./record.js";

/** @type {{ of?: unknown[], isBusy: boolean, problem: string }} the open round's last marking */
export const marking = { isBusy: false, problem: "" };
/** @type {Scene} the last on which the open round made sense */
let asked;

/** @type {Mark[]} */
const NO_MARKS = [];

/** @param {Round} round */
export const isOwn = ({ subject }) => "text" in subject;

/** @param {Class} own @param {Round} round @param {Scene} scene */
const tallyOf = (own, round, scene) =>
  ask("tally", { scene, subject: round.subject, answers: Object.fromEntries(answersIn(own, round)) });

/** The tab's storage is small, and the table needs no more than this. @param {Round} round */
function slim(round) {
  if (!round.tally) return;
  const marked = Object.entries(round.tally.marked).map(([id, own]) => [id, { ...own, reason: "" }]);
  Object.assign(round, { scene: null, tally: { ...round.tally, marks: [], marked: Object.fromEntries(marked) } });
}

/** Those that were left unmarked. One that cannot be marked stays out of the table. @param {Class} own */
export async function markLeftRounds(own) {
  for (const round of own.rounds) {
    if (!round.scene) continue;
    const tally = await tallyOf(own, round, round.scene).catch(() => null);
    if (tally && round.scene) slim(Object.assign(round, { tally }));
  }
}

/** The rounds with all their marks, the open one's too, for a table that is wanted now. @param {Class} own */
export async function markedRounds(own) {
  await markLeftRounds(own);
  const open = openRound(own);
  const tally = open && (open.tally ?? (await tallyOf(own, open, state.scene).catch(() => null)));
  return own.rounds.map((round) => (round === open ? { ...round, tally: tally ?? null } : round));
}

/** @param {Class} own */
export function closeRound(own) {
  const round = openRound(own);
  if (!round) return;
  own.open = null;
  if (!answersIn(own, round).length) round.tally = null;
  else if (round.stage === "open" || !round.tally) Object.assign(round, { tally: null, scene: asked });
  slim(round);
  markLeftRounds(own);
}

/** @param {Class} own @param {Posed} posed @param {Place | OwnQuestion} subject @param {Round} [earlier] to go on with */
export function askRound(own, posed, subject, earlier) {
  closeRound(own);
  const name = String(own.rounds.length + 1);
  /** @type {Round} */
  const round = earlier ?? { name, posed, subject, stage: "open", answers: {}, tally: null, scene: null };
  if (!earlier) own.rounds.push(round);
  Object.assign(round, { subject, scene: null, counted: undefined });
  own.open = round.name;
  dismiss("question");
  asked = state.scene;
  Object.assign(marking, { of: undefined, problem: "" });
}

/** The open round is the lesson's question, for as long as the room is being asked. @param {Class} own */
function followLesson(own) {
  const [{ lesson }, round] = [state, openRound(own)];
  if (round && isOwn(round)) return false;
  const posed = own.activity === "ask" ? lesson?.question : null;
  if (!lesson || !posed) {
    closeRound(own);
    return Boolean(round);
  }
  const earlier = own.rounds.findLast((other) => other.posed.key === posed.key);
  if (posed.key !== round?.posed.key) askRound(own, posed, lesson.place, earlier);
  const now = /** @type {Round} */ (openRound(own));
  const stage = !lesson.asks ? "answer" : now.stage === "answer" ? "tally" : now.stage;
  const isNew = now !== round || stage !== now.stage;
  Object.assign(now, { stage, subject: lesson.place });
  return isNew;
}

/** Marks count as they were when the answers closed. Only a ranking follows the points and C. @param {Class} own */
function mark(own) {
  const [round, { scene, gesture }] = [openRound(own), state];
  if (!round || marking.isBusy || gesture) return;
  if (round.stage === "open") {
    round.tally = null;
    return void Object.assign(marking, { of: undefined, problem: "" });
  }
  const isRanking = isOwn(round) && round.posed.kind === "line";
  const counted = answersIn(own, round).length;
  const of = [round, counted, scene.points, scene.panels, scene.active];
  if (same(of, marking.of) || (round.tally && round.counted === counted && !isRanking)) return;
  Object.assign(marking, { of, isBusy: true });
  tallyOf(own, round, scene)
    .then(
      (tally) => {
        // The answers may have been opened again meanwhile.
        if (round.stage !== "open") Object.assign(round, { tally, counted });
        return "";
      },
      (error) => (error instanceof Reported ? "The tally waits for the server." : sentenceOf(error)),
    )
    .then((problem) => {
      Object.assign(marking, { isBusy: false, problem });
      changed();
    });
}

/** What the planes and the page's frame have to know. */
function tellPage() {
  const [own, round] = [led.class, led.class && openRound(led.class)];
  const marks = (round?.stage !== "open" && !marking.problem && round?.tally?.marks) || NO_MARKS;
  const poll = round ? { kind: round.posed.kind, stage: round.stage, own: isOwn(round), marks } : null;
  const activity = own?.activity ?? null;
  if (activity === state.activity && same(Object.values(poll ?? {}), Object.values(state.poll ?? {}))) return;
  set({ activity, poll });
}

/** Whether the press was the question's. The last of a lesson's question is the lesson's. @param {-1 | 1} by */
function takePress(by) {
  const [own, round] = [led.class, led.class && openRound(led.class)];
  if (own?.slide && !round) turn(0, () => own.slide ?? undefined);
  if (!own || !round) return Boolean(own?.slide);
  // Who has seen the answer does not vote again, unless asked again.
  round.wasRevealed ||= round.stage === "answer" && answersIn(own, round).length > 0;
  const stages = /** @type {const} */ ([round.wasRevealed ? undefined : "open", "tally", "answer"]);
  const next = stages[stages.indexOf(round.stage) + by];
  if (!isOwn(round) && (!next || next === "answer" || round.stage === "answer")) return false;
  if (next) round.stage = next;
  else if (by > 0) leaveRound(own);
  changed();
  return true;
}

/** @param {Class} own */
export function leaveRound(own) {
  closeRound(own);
  if (own.activity === "beat") own.activity = own.lecturing;
}

export function startRounds() {
  asked = state.scene;
  onPress(takePress);
  onReturn(() => {
    marking.of = undefined;
    if (led.class) markLeftRounds(led.class).then(changed);
  });
  onChange(() => {
    if (led.class) followLesson(led.class);
    tellPage();
    if (led.class) mark(led.class);
  });
  let visit = state.lesson?.visit;
  subscribe(() => {
    const [own, round, hasMoved] = [led.class, led.class && openRound(led.class), visit !== state.lesson?.visit];
    visit = state.lesson?.visit;
    if (!own) return;
    const leaves = hasMoved && round && isOwn(round);
    if (leaves) leaveRound(own);
    if (followLesson(own) || leaves) changed();
    mark(own);
    // Once all listeners have run, since new data may yet end the round.
    queueMicrotask(() => {
      asked = state.scene;
    });
  });
  // Picked points and lines mean nothing on other data.
  onEdits((edits, before) => {
    const [own, round, { scene }] = [led.class, led.class && openRound(led.class), state];
    const isOther = edits.some(({ kind }) => ["set-data", "open-scene", "clear-points"].includes(kind));
    const isOnPlane = round?.posed.kind === "points" || round?.posed.kind === "line";
    if (!own || !round || !isOnPlane || (!isOwn(round) && round.stage === "answer")) return;
    if (!isOther && scene.source === before.source && scene.table === before.table) return;
    asked = before;
    if (isOwn(round)) showMessage("The question was about the other points, and has ended. Its answers are kept.");
    if (isOwn(round)) leaveRound(own);
    else askRound(own, round.posed, round.subject);
    changed();
  });
}
