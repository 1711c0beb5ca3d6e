// Pointing at a point anywhere marks it everywhere: on the planes, in tables and in charts.

import { applyEdit, select, setOptions } from "./edits.js";
import { panels } from "./stage.js";
import { same, state, subscribe } from "./store.js";

const CHART_DELAY = 40; // ms; a pointer that only passes over a point does not redraw a chart
let marked = [];
let timer = null;

export const chartsShown = () => [...document.querySelectorAll("#pane .js-plotly-plot")].filter((chart) => chart._fullLayout);

function markInChart(chart, index) {
  const slot = chart.data.findIndex(({ meta }) => meta === "mark");
  if (slot < 0) return;
  const trace = chart.data.find(({ meta, customdata }) => meta === "points" && customdata.includes(index));
  if (!trace && !chart.data[slot].x.length) return;
  const axes = ["x", "y", "z"].filter((axis) => axis in chart.data[slot]);
  const update = Object.fromEntries(axes.map((axis) => [axis, [trace ? [trace[axis][trace.customdata.indexOf(index)]] : []]]));
  const camera = cameraOf(chart);
  window.Plotly.update(chart, update, camera ? { "scene.camera": camera } : {}, [slot]);
}

/** Plotly's own record of the camera goes stale after a resize, so ask the scene that draws it. */
export const cameraOf = (chart) => chart?._fullLayout?.scene?._scene?.getCamera();

export function mark(indices, inCharts = false) {
  if (same(indices, marked)) return;
  marked = indices;
  const { x, y } = state.scene.points;
  for (const panel of panels) {
    panel.rings.forEach((ring, n) => {
      ring.hidden = x[indices[n]] === undefined;
      if (!ring.hidden) panel.pin(ring, x[indices[n]], y[indices[n]]);
    });
  }
  for (const row of document.querySelectorAll("#pane [data-point]")) row.classList.toggle("marked", indices.includes(Number(row.dataset.point)));
  clearTimeout(timer);
  if (inCharts) timer = setTimeout(() => chartsShown().forEach((chart) => markInChart(chart, indices[0])), CHART_DELAY);
}

/** A trace says in `meta` what its places stand for: "points", "edits", or a matrix of `pairs`. */
function meaning({ points: [{ data, pointNumber }] }) {
  const own = [pointNumber].flat().reduce((values, n) => values?.[n], data.customdata);
  if (data.meta === "points" && own !== undefined) return { points: [own] };
  if (data.meta === "edits") return { edit: own };
  const pair = data.meta?.pairs && pointNumber.map((n) => data.meta.pairs[n]);
  if (pair && data.meta.options) return { options: Object.fromEntries(data.meta.options.map((name, n) => [name, String(pair[n])])) };
  return { points: pair };
}

/** In 3D, planes, surfaces and lines would catch the pointer, even with their hover switched off. */
function letPointerThrough(chart) {
  const scene = chart._fullLayout?.scene?._scene;
  for (const { mesh, surface, linePlot } of Object.values(scene?.traces ?? {})) {
    for (const shape of [mesh, surface, linePlot]) if (shape) Object.assign(shape, { drawPick: () => {}, dirty: true });
  }
}

function listenTo(chart) {
  if (chart.linked || !chart.on) return;
  chart.linked = true;
  letPointerThrough(chart);
  chart.on("plotly_afterplot", () => letPointerThrough(chart));
  chart.on("plotly_hover", (event) => mark(meaning(event).points ?? []));
  chart.on("plotly_unhover", () => mark([]));
  chart.on("plotly_click", (event) => {
    const { points, edit, options } = meaning(event);
    // A 3D chart reports a click for as long as the button is down, even while it is being turned.
    if (points && !cameraOf(chart)) select(points[0], false);
    if (edit) applyEdit(edit);
    if (options) setOptions(options);
  });
}

export function startMarking(pane) {
  pane.addEventListener("pointerover", ({ target }) => {
    const [chart, row] = [target.closest(".js-plotly-plot"), target.closest("[data-point]")];
    if (chart) listenTo(chart);
    else mark(row ? [Number(row.dataset.point)] : [], true);
  });
  pane.addEventListener("pointerleave", () => mark([]));
  let before = [];
  subscribe(() => {
    const now = [state.scene.points, state.scene.window];
    if (!same(now, before)) mark([]);
    before = now;
  });
}
