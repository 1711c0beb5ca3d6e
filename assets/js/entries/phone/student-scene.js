// @ts-check
// Works out what a student in a live class has on the plane of their phone: the points that they have placed, the
// points that they have picked as an answer, or the line that they have drawn as an answer.
// `show` is what the teacher's page has published to all phones, and `seat` is its record of this one student.

/** @import { StudentAnswer, Mark, PhoneConfig, Scene, Seat, PublishedParts } from "../../transport/protocol" */
/** @import { RoomClient } from "./room-client.js" */
import { applyEdit } from "../../state/edits.js";
import { config } from "../../state/store.js";

/**
 * A client whose student has been let into the class.
 * @typedef {RoomClient & { show: PublishedParts, seat: Seat }} SeatedClient
 */
/** @typedef {NonNullable<StudentAnswer["line"]>} Line Two points on a line, as x0, y0, x1, y1. */

const LINE_WIDTH = 3; // in pixels
const HANDLE_RADIUS = 20; // in pixels

/** The page's `config`, with the type that it has on a phone. It says how many points a student may place and pick. */
export const phoneConfig = /** @type {PhoneConfig} */ (/** @type {unknown} */ (config));

/**
 * Return what a finger does on the plane just now: it places points, picks points, moves a line, or does nothing.
 * @param {PublishedParts} show
 * @returns {"place" | "points" | "line" | null}
 */
export function planeInteraction({ task: { activity, frozen, poll } }) {
  if (poll) {
    if (poll.stage !== "open") return null;
    return poll.kind === "points" || poll.kind === "line" ? poll.kind : null;
  }
  return activity === "place" && !frozen ? "place" : null;
}

/**
 * Return the point IDs that are reserved for this student, whether or not those points have been placed.
 * @param {Seat} seat
 */
export function studentPointIds(seat) {
  return Array.from({ length: phoneConfig.points_each }, (_, slot) => seat.first_id + slot);
}

/**
 * Return the teacher's scene with the student's unconfirmed points in it, so that they appear without delay.
 * @param {SeatedClient} client
 */
function sceneWithPendingPoints({ show, seat, pendingChanges }) {
  const { scene } = show.plane;
  if (!planeInteraction(show) || !pendingChanges?.spots.length) return scene;
  /** @type {[number, number, number, number][]} */
  const points = pendingChanges.spots.map(({ slot, x, y }) => [seat.first_id + slot, x, y, seat.target]);
  return applyEdit(scene, { kind: "place-points", points, next_id: 0 });
}

/**
 * Return the scene as this student sees it. Their picked or placed points are its selection, and so have rings.
 * @param {SeatedClient} client
 * @returns {Scene}
 */
export function studentScene(client) {
  const { plane, task } = client.show;
  if (task.poll?.kind === "points") return { ...plane.scene, selected: client.answer?.points ?? [] };
  if (task.activity !== "place") return plane.scene;
  const scene = sceneWithPendingPoints(client);
  const placedIds = studentPointIds(client.seat).filter((id) => scene.points.id.includes(id));
  return { ...scene, selected: placedIds };
}

/**
 * Return the IDs of the student's points that the teacher has held out for testing.
 * @param {SeatedClient} client
 */
export function heldOutPointIds({ show, seat }) {
  const testIds = show.plane.scene.test.id;
  return studentPointIds(seat).filter((id) => testIds.includes(id));
}

/**
 * Return the student's line. Until they move it, it stands upright in the middle of the window.
 * @param {SeatedClient} client
 * @returns {Line}
 */
export function studentLine({ show, answer }) {
  if (answer?.line) return answer.line;
  const [left, right] = show.plane.scene.window.x;
  const [bottom, top] = show.plane.scene.window.y;
  const middle = (left + right) / 2;
  const quarterHeight = (top - bottom) / 4;
  return [middle, bottom + quarterHeight, middle, top - quarterHeight];
}

/**
 * Return a mark that draws the line right across the window.
 * @param {Line} line
 * @param {Scene["window"]} window
 * @returns {Mark}
 */
function extendedLineMark([x0, y0, x1, y1], window) {
  const diagonal = Math.hypot(window.x[1] - window.x[0], window.y[1] - window.y[0]);
  // The mark runs for two diagonals to each side of the first point.
  const stretch = (2 * diagonal) / Math.hypot(x1 - x0, y1 - y0);
  const dx = stretch * (x1 - x0);
  const dy = stretch * (y1 - y0);
  return {
    kind: "path",
    x: [x0 - dx, x0 + dx],
    y: [y0 - dy, y0 + dy],
    colour: "accent",
    width: LINE_WIDTH,
    dashed: false,
    faint: false,
  };
}

/**
 * Return the marks of the two handles by which the line is dragged.
 * @param {Line} line
 * @returns {Mark[]}
 */
function handleMarks([x0, y0, x1, y1]) {
  return [
    { kind: "discs", x: [x0, x1], y: [y0, y1], r: [HANDLE_RADIUS, HANDLE_RADIUS], colour: "accent" },
    { kind: "handle", option: "", x: x0, y: y0, origin: [0, 0], axis: null, kernel: null },
    { kind: "handle", option: "", x: x1, y: y1, origin: [0, 0], axis: null, kernel: null },
  ];
}

/**
 * Return the marks that draw the student's line, if the question asks for one. It has handles while answers are open.
 * @param {SeatedClient} client
 * @returns {Mark[]}
 */
export function studentLineMarks(client) {
  const { task, plane } = client.show;
  if (task.poll?.kind !== "line") return [];
  const isOpen = task.poll.stage === "open";
  if (!isOpen && !client.answer) return [];
  const line = studentLine(client);
  const lineMark = extendedLineMark(line, plane.scene.window);
  return isOpen ? [lineMark, ...handleMarks(line)] : [lineMark];
}
