// @ts-check
// Pointing at a point anywhere marks it everywhere: on the planes, in tables and in charts.

import { all, around, required } from "../elements.js";
import { positionOf } from "../input/points.js";
import { chartsShown, markInChart } from "../pane/plotly.js";
import { same } from "../state/reads.js";
import { state, subscribe } from "../state/store.js";
import { panels } from "./stage.js";

const CHART_DELAY = 40; // ms; a pointer that only passes over a point does not redraw a chart
/** @type {number[]} */
let marked = [];
let timer = 0;
/** @type {((ids: number[]) => void)[]} */
const listeners = [];

/** @param {(ids: number[]) => void} listener */
export const onMark = (listener) => listeners.push(listener);

/** @param {number[]} ids of up to two points */
export function mark(ids, inCharts = false) {
  if (same(ids, marked)) return;
  marked = ids;
  for (const panel of panels) {
    for (const [n, ring] of panel.rings.entries()) {
      const position = positionOf(state.scene, ids[n]);
      ring.hidden = !position;
      if (position) panel.place(ring, position);
    }
  }
  for (const row of all("#pane [data-point]")) row.classList.toggle("marked", ids.includes(Number(row.dataset.point)));
  for (const listener of listeners) listener(ids);
  clearTimeout(timer);
  if (!inCharts) return;
  timer = setTimeout(() => {
    for (const chart of chartsShown()) markInChart(chart, ids[0]);
  }, CHART_DELAY);
}

export function startMarking() {
  required("pane").addEventListener("pointerover", (event) => {
    const row = around(event, "[data-point]");
    if (!around(event, ".chart, .space")) mark(row ? [Number(row.dataset.point)] : [], true);
  });
  required("pane").addEventListener("pointerleave", () => mark([]));
  /** @type {unknown[]} */
  let before = [];
  subscribe(() => {
    const now = [state.scene.points, state.scene.window];
    if (!same(now, before)) mark([]);
    before = now;
  });
}
