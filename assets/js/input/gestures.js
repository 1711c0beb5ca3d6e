// @ts-check
// Decides what a press on a panel's plot will do. That depends on the chosen tool, on the modifier keys, and on what is
// under the pointer. The result is a `Gesture`, which says what happens on a click and what on a drag. pointer.js then
// follows the pointer, and finds out which of the two it is.
//
// Besides the data points, a plot may have handles. A handle is a grip that the open view draws, such as the end of a
// line that the user can turn. Dragging it sets one of the scene's options.

/** @import { Panel } from "../plane/panel.js" */
/** @import { Position } from "../state/point-edits.js" */
/** @import { Edit, Handle, Scene } from "../transport/protocol" */
/** @import { Pixel } from "./hit-test.js" */
/** @import { Brush } from "./stroke.js" */
import { enqueueUserAction } from "../state/action-queue.js";
import {
  addPointEdit,
  flipClassEdits,
  newPointClass,
  pointPosition,
  pointWeight,
  selectPointEdits,
  setWeightEdit,
} from "../state/point-edits.js";
import { haveSameItems } from "../state/reply-validity.js";
import { enqueueEdit, setOptionEdit } from "../state/scene-changes.js";
import { state } from "../state/store.js";
import { createEraser, createSpray } from "./brushes.js";
import { FINGER_HIT_RADIUS, pointIdsNear } from "./hit-test.js";
import { pan } from "./pan-and-zoom.js";

/**
 * @typedef {object} Gesture
 * @property {(pixel: Pixel, previousPixel: Pixel) => void} [drag] is called for each move, once the press has become a
 * drag
 * @property {() => void} [click] is called on the release, if the press never became a drag
 * @property {Brush} [brush] the spray or the eraser, which takes the place of `drag` and `click`
 * @property {number} [draggedPointId] the point that a drag moves
 * @property {boolean} [allowsScrolling] whether a finger that goes straight up or down may scroll the page instead
 */

export const MIDDLE_BUTTON = 1;

const MOUSE_HIT_RADIUS = 9; // pixels
const HANDLE_EXTRA_RADIUS = 4; // pixels by which a handle is easier to hit than a point

/** With the weighing tool, a drag upwards by this many pixels doubles a point's weight. */
const PIXELS_PER_DOUBLING = 30;

// A spot is crowded if the scene has more than MANY_POINTS points, and more than FEW_NEIGHBOURS are within
// CROWD_RADIUS.
const MANY_POINTS = 200;
const FEW_NEIGHBOURS = 2;
const CROWD_RADIUS = 26; // pixels

/**
 * Returns how near to a point this pointer must be to hit it, in pixels. Presenter mode magnifies the markers.
 * @param {PointerEvent} event
 */
export function hitRadius(event) {
  return event.pointerType === "touch" ? FINGER_HIT_RADIUS : MOUSE_HIT_RADIUS * state.magnification;
}

/**
 * Returns the handle and the ID of the nearest point that are under the pointer. Either may be undefined.
 * @param {Panel} panel
 * @param {Pixel} pixel
 * @param {PointerEvent} event
 */
export function findUnderPointer({ handles, viewport }, pixel, event) {
  const radius = hitRadius(event);
  const handle = handles.find(({ x, y }) => {
    const distance = Math.hypot(viewport.px(x) - pixel[0], viewport.py(y) - pixel[1]);
    return distance <= radius + HANDLE_EXTRA_RADIUS;
  });
  const pointId = pointIdsNear(state.scene, viewport, pixel, radius).at(0);
  return { handle, pointId };
}

/**
 * Moves a handle to a position. Its option gets the offset from the handle's origin, or that offset's component along
 * the handle's axis if it has one. A handle with a kernel's template writes the position into the kernel instead.
 * @param {Handle} handle
 * @param {Position} position
 */
export function moveHandle({ option, origin, axis, kernel }, [x, y]) {
  if (kernel) {
    const [before, between, after] = kernel.pieces;
    const text = before + x.toFixed(kernel.decimals) + between + y.toFixed(kernel.decimals) + after;
    enqueueEdit((scene) => [{ kind: "set-kernel", panel: scene.active, kernel: text }]);
    return;
  }
  const dx = x - origin[0];
  const dy = y - origin[1];
  const value = axis ? dx * axis[0] + dy * axis[1] : [dx, dy];
  enqueueEdit(setOptionEdit(option, value));
}

/**
 * Returns a function that queues edits of a point that the user has just pressed.
 *
 * An action that is still ahead in the queue may load new data, and so give the point's ID to another point. The edits
 * are then dropped. This is detected by checking, once those actions are done, that the ID has the same position.
 * @param {number} pointId
 * @returns {(makeEdits: (scene: Scene) => Edit[]) => void}
 */
export function createPointEditor(pointId) {
  const pressedPosition = pointPosition(state.scene, pointId);
  let isSamePoint = false;
  enqueueUserAction(() => {
    isSamePoint = haveSameItems(pressedPosition, pointPosition(state.scene, pointId));
  });
  return (makeEdits) => enqueueEdit((scene) => (isSamePoint ? makeEdits(scene) : []));
}

/**
 * Returns the gesture in which a drag pans the plane, and a click does nothing.
 * @param {Panel} panel
 * @returns {Gesture}
 */
function panGesture(panel) {
  return {
    allowsScrolling: true,
    drag: (pixel, previousPixel) => pan(panel.viewport, pixel[0] - previousPixel[0], pixel[1] - previousPixel[1]),
  };
}

/**
 * Returns the gesture of the weighing tool. A click doubles the point's weight, or with Shift halves it. A drag up or
 * down changes the weight smoothly.
 * @param {number} pointId
 * @param {Pixel} startPixel
 * @param {PointerEvent} event
 * @returns {Gesture}
 */
function weighGesture(pointId, startPixel, event) {
  const editPoint = createPointEditor(pointId);
  const startWeight = pointWeight(state.scene, pointId);
  return {
    drag(pixel) {
      const pixelsUp = startPixel[1] - pixel[1];
      const exactWeight = startWeight * 2 ** (pixelsUp / PIXELS_PER_DOUBLING);
      const roundedWeight = Number(exactWeight.toPrecision(2));
      editPoint(() => [setWeightEdit(pointId, roundedWeight)]);
    },
    click() {
      const factor = event.shiftKey ? 0.5 : 2;
      editPoint((scene) => [setWeightEdit(pointId, pointWeight(scene, pointId) * factor)]);
    },
  };
}

/**
 * Returns the gesture in which a click flips the point's class, and a drag pans.
 * @param {Panel} panel
 * @param {number} pointId
 * @returns {Gesture}
 */
function flipGesture(panel, pointId) {
  const editPoint = createPointEditor(pointId);
  const click = () => editPoint((scene) => flipClassEdits(scene, [pointId], panel));
  return { ...panGesture(panel), click };
}

/**
 * Returns whether the points lie so densely around a pixel that a finger can hardly miss one.
 * @param {Panel} panel
 * @param {Pixel} pixel
 */
function isCrowded(panel, pixel) {
  if (state.scene.points.id.length <= MANY_POINTS) return false;
  return pointIdsNear(state.scene, panel.viewport, pixel, CROWD_RADIUS).length > FEW_NEIGHBOURS;
}

/**
 * Returns the gesture in which a drag moves the point, and a click selects or deselects it.
 * @param {Panel} panel
 * @param {number} pointId
 * @param {Pixel} startPixel
 * @returns {Gesture}
 */
function movePointGesture(panel, pointId, startPixel) {
  // The point stays at this offset from the pointer, so that it does not jump when the drag starts.
  const [startX, startY] = /** @type {Position} */ (pointPosition(state.scene, pointId));
  const offsetX = panel.viewport.px(startX) - startPixel[0];
  const offsetY = panel.viewport.py(startY) - startPixel[1];
  const editPoint = createPointEditor(pointId);
  return {
    draggedPointId: pointId,
    // In a crowd a finger always lands on a point, so there it takes hold only by resting or by going sideways.
    allowsScrolling: isCrowded(panel, startPixel),
    drag(pixel) {
      const [x, y] = panel.positionAt(pixel[0] + offsetX, pixel[1] + offsetY);
      editPoint(() => [{ kind: "move-point", id: pointId, x, y }]);
    },
    click: () => editPoint((scene) => selectPointEdits(scene, pointId)),
  };
}

/** Returns whether a lesson or a live class is asking a question that is answered on the plane. */
function isQuestionOnPlane() {
  return state.lesson?.picking || state.poll?.kind === "points" || state.poll?.kind === "line";
}

/**
 * Returns the gesture for a press on the plot's background. A drag pans, and a click usually adds a point. But the open
 * view may use clicks to set an option, such as a probe's position, and no point is added during a question on the
 * plane.
 * @param {Panel} panel
 * @param {Pixel} startPixel
 * @param {PointerEvent} event
 * @returns {Gesture}
 */
function backgroundGesture(panel, startPixel, event) {
  const position = panel.positionAt(...startPixel);
  const clickOption = panel.frame?.click;
  if (clickOption && !event.shiftKey) {
    return { ...panGesture(panel), click: () => enqueueEdit(setOptionEdit(clickOption, position)) };
  }
  if (isQuestionOnPlane()) return panGesture(panel);
  const target = newPointClass(event, panel);
  return { ...panGesture(panel), click: () => enqueueEdit(addPointEdit(position, target)) };
}

/**
 * Returns the gesture that a press starts.
 * @param {Panel} panel
 * @param {Pixel} startPixel
 * @param {PointerEvent} event
 * @returns {Gesture}
 */
export function chooseGesture(panel, startPixel, event) {
  if (event.button === MIDDLE_BUTTON) return panGesture(panel);

  const { handle, pointId } = findUnderPointer(panel, startPixel, event);
  if (handle) return { drag: (pixel) => moveHandle(handle, panel.positionAt(...pixel)) };
  if (state.tool === "spray") return { brush: createSpray(panel, newPointClass(event, panel)) };
  if (state.tool === "erase") return { brush: createEraser(panel) };

  const isOnPoint = pointId !== undefined;
  if (state.tool === "weigh") return isOnPoint ? weighGesture(pointId, startPixel, event) : panGesture(panel);
  if (state.tool === "flip" || event.altKey) return isOnPoint ? flipGesture(panel, pointId) : panGesture(panel);
  // With Shift, a click adds a point of the other class, even on top of an existing point.
  if (isOnPoint && !event.shiftKey) return movePointGesture(panel, pointId, startPixel);
  return backgroundGesture(panel, startPixel, event);
}
