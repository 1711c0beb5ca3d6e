// @ts-check
// A square on which the user draws with a pointer or with the keys. It is a grid of cells, each with or without ink.
// The drawing is sent to Python at the end of each stroke, and Python keeps it in the scene, so a stroke can be undone.

/** @import { KeyboardEvent, PointerEvent } from "react" */
/** @import { DrawingPad as DrawingPadBlock } from "../transport/protocol" */
/** @import { Props } from "./controls.js" */

const { createElement: h, useLayoutEffect, useRef, useState } = window.React;

/** @typedef {[column: number, row: number]} Position in cells from the top left corner */

const PEN_RADIUS = 1.9; // in cells
const KEY_STEP = 2; // in cells

/** @type {Record<string, Position | undefined>} */
const KEY_DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Returns the cells with a straight stroke added.
 * @param {string} cells a "1" or a "0" for each cell, along the rows
 * @param {number} side the number of cells in a row
 * @param {Position} start
 * @param {Position} end
 */
function withStroke(cells, side, [startX, startY], [endX, endY]) {
  const alongX = endX - startX;
  const alongY = endY - startY;
  const squaredLength = alongX ** 2 + alongY ** 2 || 1;
  const newCells = [...cells].map((cell, index) => {
    const x = (index % side) + 0.5 - startX;
    const y = Math.floor(index / side) + 0.5 - startY;
    const nearestShare = Math.min(Math.max((x * alongX + y * alongY) / squaredLength, 0), 1);
    const distance = Math.hypot(x - nearestShare * alongX, y - nearestShare * alongY);
    return distance <= PEN_RADIUS ? "1" : cell;
  });
  return newCells.join("");
}

/**
 * Returns the data of an SVG path that covers the cells with ink.
 * @param {string} cells
 * @param {number} side
 */
function inkPath(cells, side) {
  const squares = [...cells].map((cell, index) =>
    cell === "1" ? `M${index % side} ${Math.floor(index / side)}h1v1h-1z` : "",
  );
  return squares.join("");
}

/** @param {Props<DrawingPadBlock>} props */
export function DrawingPad({ block, pane }) {
  const { name, side } = block;
  // Several pointer events can come between two renders, so the newest drawing is held in a ref.
  const drawing = useRef(block.cells);
  const penPosition = useRef(/** @type {Position | null} */ (null)); // null while no pointer is down
  const [shownCells, showCells] = useState(block.cells);
  const [cursor, setCursor] = useState(/** @type {Position} */ ([side / 2, side / 2]));

  useLayoutEffect(() => {
    const hasNewerInk = penPosition.current !== null || !pane.isUpToDate;
    if (hasNewerInk) return;
    drawing.current = block.cells;
    showCells(block.cells);
  }, [block, pane]);

  /**
   * @param {Position} start
   * @param {Position} end
   */
  function addStroke(start, end) {
    drawing.current = withStroke(drawing.current, side, start, end);
    showCells(drawing.current);
  }

  /** @param {PointerEvent<SVGSVGElement>} event */
  function drawToPointer(event) {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    /** @type {Position} */
    const position = [(side * (event.clientX - left)) / width, (side * (event.clientY - top)) / height];
    addStroke(penPosition.current ?? position, position);
    penPosition.current = position;
  }

  /** @param {PointerEvent<SVGSVGElement>} event */
  function onPointerDown(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drawToPointer(event);
  }

  /** @param {PointerEvent<SVGSVGElement>} event */
  function onPointerMove(event) {
    if (penPosition.current && event.isPrimary) drawToPointer(event);
  }

  function onLostPointerCapture() {
    if (!penPosition.current) return;
    penPosition.current = null;
    pane.sendControlUse(name, drawing.current);
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const direction = KEY_DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    event.stopPropagation(); // On the page, the arrows move points and turn slides.
    /** @param {0 | 1} axis */
    const movedAlong = (axis) => Math.min(Math.max(cursor[axis] + KEY_STEP * direction[axis], 1), side - 1);
    /** @type {Position} */
    const moved = [movedAlong(0), movedAlong(1)];
    setCursor(moved);
    if (!event.shiftKey) return;
    addStroke(cursor, moved);
    pane.sendControlUse(name, drawing.current);
  }

  const attributes = {
    className: "drawing-pad",
    viewBox: `0 0 ${side} ${side}`,
    tabIndex: 0,
    role: "application",
    "aria-label": "Drawing pad. The arrow keys move the pen, and with Shift they draw.",
  };
  const pad = h(
    "svg",
    { ...attributes, onPointerDown, onPointerMove, onLostPointerCapture, onKeyDown },
    h("path", { d: inkPath(shownCells, side) }),
    h("circle", { cx: cursor[0], cy: cursor[1], r: PEN_RADIUS }),
  );
  return h("figure", { className: "picture" }, pad, h("figcaption", null, "Draw here"));
}
