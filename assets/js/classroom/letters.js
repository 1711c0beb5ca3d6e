// @ts-check
// What the students have sent, taken into the class. A letter may come twice, or after a later one.

/** @import { Edit, Letter, Scene } from "../transport/protocol" */
/** @import { Class } from "./record.js" */
import { firstIdOf, ID_BLOCK, openRound, present } from "./record.js";

/** @param {Class} own @param {string} id */
function admitted(own, id) {
  const isShut = () => own.locked || present(own).length >= own.invitation.most_students;
  if (!own.students[id] && !isShut()) {
    own.students[id] = { number: Object.keys(own.students).length + 1, nickname: "", serial: -1, removed: false };
  }
  return own.students[id]?.removed ? undefined : own.students[id];
}

/** The classes take turns, so that they are equally large. @param {number} number a student's @param {Scene} scene */
export const targetOf = (number, { task, classes }) => (task === "classify" ? (number - 1) % classes.length : 0);

/** Changes the class, and gives the edits of the plane. What comes at the wrong time is seen, and has no effect.
 * @param {Class} own @param {Letter[]} letters @param {Scene} scene @param {number} mostPoints @returns {Edit[]} */
export function take(own, letters, scene, mostPoints) {
  const [round, known] = [openRound(own), new Set(scene.points.id)];
  /** @type {[number, number, number, number][]} */
  const points = [];
  for (const { student: id, changes } of letters) {
    const student = admitted(own, id);
    if (!student || changes.serial <= student.serial) continue;
    const { answer, spots, nickname, serial } = changes;
    if (answer && answer.serial > student.serial && answer.round === round?.name && round.stage === "open") {
      round.answers[id] = answer;
    }
    for (const spot of own.activity === "place" && !own.frozen ? spots : []) {
      const point = firstIdOf(own, student) + spot.slot;
      if (spot.serial <= student.serial || (!known.has(point) && known.size >= mostPoints)) continue;
      known.add(point);
      points.push([point, spot.x, spot.y, targetOf(student.number, scene)]);
    }
    Object.assign(student, { nickname, serial });
  }
  return points.length ? [{ kind: "place-points", points, next_id: own.firstId + ID_BLOCK }] : [];
}
