// @ts-check
// All that there is of a class. The teacher's tab keeps it, and nothing else does.

/** @import { Given, Invitation, Marked, OwnQuestion, Place, Poll, Posed, Scene, Tally } from "../transport/protocol" */

/**
 * @typedef {object} Student
 * @property {number} number in the order of joining, from 1
 * @property {string} nickname
 * @property {number} serial of the last of their changes that has counted
 * @property {boolean} removed
 * @typedef {object} Round one asking of a question
 * @property {string} name
 * @property {Posed} posed
 * @property {Place | OwnQuestion} subject
 * @property {Poll["stage"]} stage
 * @property {Record<string, Given>} answers by student
 * @property {Tally | null} tally once they are marked
 * @property {boolean} [wasRevealed]
 * @property {number} [counted] how many answers that tally is of
 * @property {Scene | null} scene on which they count, if the round was left before that
 * @typedef {object} Class
 * @property {string} secret
 * @property {Invitation} invitation
 * @property {number} firstId of the block of IDs that the students' points have
 * @property {number | null} cursor in the room's log
 * @property {Record<string, Student>} students
 * @property {Round[]} rounds
 * @property {string | null} open the name of the round that is shown
 * @property {NonNullable<import("../state/store.js").State["activity"]>} activity
 * @property {"follow" | "ask"} lecturing which of the two the class comes back to
 * @property {Place | null} slide that was left for the shared plane
 * @property {boolean} frozen
 * @property {boolean} locked
 * @property {boolean} anonymous whether the page hides the nicknames
 */

export const ID_BLOCK = 100_000;

/** Other data's IDs count from 0, and another class's plane has another block.
 * @param {string} secret @param {Invitation} invitation @returns {Class} */
export const newClass = (secret, invitation) => ({
  secret,
  invitation,
  firstId: ID_BLOCK * (10 + Math.floor(990 * Math.random())),
  cursor: null,
  students: {},
  rounds: [],
  open: null,
  activity: "follow",
  lecturing: "follow",
  slide: null,
  frozen: false,
  locked: false,
  anonymous: false,
});

/** @param {Class} own */
export const openRound = ({ rounds, open }) => rounds.find(({ name }) => name === open);

/** @param {Class} own */
export const present = ({ students }) => Object.entries(students).filter(([, { removed }]) => !removed);

/** Those that are not taken back, and not a removed student's. @param {Class} own @param {Round} round */
export const answersIn = ({ students }, { answers }) =>
  Object.entries(answers).filter(
    ([id, { choice, number, points, line }]) =>
      !students[id].removed && (choice !== null || number.trim() || points.length || line),
  );

/** A nickname that two have is told apart by their numbers. @param {Class} own @param {string} id */
export function nameOf({ students, anonymous }, id, hidden = anonymous) {
  const { nickname, number } = students[id];
  if (hidden || !nickname) return `Student ${number}`;
  const isShared = Object.values(students).some((other) => other.nickname === nickname && other.number !== number);
  return isShared || /^Student \d+$/.test(nickname) ? `${nickname} (${number})` : nickname;
}

/** @param {Class} own @param {Student} student */
export const firstIdOf = ({ firstId, invitation }, { number }) => firstId + (number - 1) * invitation.points_each;

/** Whether it holds a point of this class's. @param {Class} own @param {Scene | null} scene */
export const isSharedPlane = ({ firstId }, scene) =>
  Boolean(scene?.points.id.some((id) => id >= firstId && id < firstId + ID_BLOCK));

/** Of the student who would have this point. @param {Class} own @param {number} id */
export const numberOf = ({ firstId, invitation }, id) => Math.floor((id - firstId) / invitation.points_each) + 1;

/** The student who placed a point. @param {Class} own @param {number} id */
export function ownerOf(own, id) {
  const number = numberOf(own, id);
  return Object.keys(own.students).find((student) => own.students[student].number === number);
}

/** A question that was asked again has one row for each student, as in a file that is handed in. @param {Class} own */
export function tableOf(own) {
  return present(own).flatMap(([id]) => {
    /** @type {Map<string, import("../transport/protocol").AnswerRow>} */
    const rows = new Map();
    for (const { posed, tally } of own.rounds) {
      /** @type {Marked | undefined} */
      const marked = tally?.marked[id];
      if (!tally || !marked) continue;
      const [before, { lesson, step, question }, { given, right }] = [rows.get(posed.key), tally, marked];
      const history = { tries: (before?.tries ?? 0) + 1, right_at_first: before ? before.right_at_first : right };
      rows.set(posed.key, { student: nameOf(own, id, false), lesson, step, question, given, right, ...history });
    }
    return [...rows.values()];
  });
}
