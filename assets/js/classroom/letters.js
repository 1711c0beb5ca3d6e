// @ts-check
// What the students have sent, taken into the class. A letter may come twice, or after a later one.

/** @import { Edit, Letter, Scene } from "../transport/protocol" */
/** @import { Class, Student } from "./record.js" */
import { firstIdOf, ID_BLOCK, numberOf, openRound, present } from "./record.js";

/** @param {Class} own @param {string} id */
function admitted(own, id) {
  const isShut = () => own.locked || present(own).length >= own.invitation.most_students;
  if (!own.students[id] && !isShut()) {
    own.students[id] = { number: Object.keys(own.students).length + 1, nickname: "", serial: -1, removed: false };
  }
  return own.students[id]?.removed ? undefined : own.students[id];
}

/** A student's class is that of their points. At first the classes take turns, so that they are equally large.
 * @param {Class} own @param {Scene} scene @returns {(student: Student) => number} */
export function targetsIn(own, { points, classes }) {
  const known = new Map(points.id.map((id, row) => [numberOf(own, id), points.target[row]]));
  return ({ number }) => known.get(number) ?? (number - 1) % classes.length;
}

/** Changes the class, and gives the edits of the plane. What comes at the wrong time is seen, and has no effect.
 * @param {Class} own @param {Letter[]} letters @param {Scene} scene @param {number} mostPoints @returns {Edit[]} */
export function take(own, letters, scene, mostPoints) {
  const [round, known, targetOf] = [openRound(own), new Set(scene.points.id), targetsIn(own, scene)];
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
      points.push([point, spot.x, spot.y, targetOf(student)]);
    }
    Object.assign(student, { nickname, serial });
  }
  return points.length ? [{ kind: "place-points", points, next_id: own.firstId + ID_BLOCK }] : [];
}
