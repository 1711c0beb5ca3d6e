// @ts-check
// Loads Plotly when a chart is first needed, and holds every use of its internals.

import { element } from "../dom.js";
import { all } from "../elements.js";

/**
 * @typedef {{ [name: string]: any, meta?: "points" | "choices" | "mark" | { pairs: number[] } }} Trace
 * @typedef {{ data: Trace[], layout: { scene?: { camera?: object } } }} Figure
 * @typedef {{ points: { data: Trace, pointNumber: number | number[] }[] }} PlotEvent
 * @typedef {{ getCamera(): object, traces: Record<string, Record<string, object | undefined>> }} GlScene
 * @typedef {HTMLElement & Figure & {
 *   _fullLayout?: { scene?: { _scene?: GlScene } },
 *   on(name: string, listener: (event: PlotEvent) => void): void,
 * }} Plot
 */

/** @type {Promise<unknown> | null} */
let loading = null;

export async function plotly() {
  loading ??= new Promise((onload, reject) => {
    const onerror = () => {
      loading = null;
      reject(new Error("The charts could not be loaded. Is the server running?"));
    };
    document.head.append(Object.assign(element("script"), { src: "api/plotly.js", onload, onerror }));
  });
  await loading;
  return /** @type {NonNullable<typeof window.Plotly>} */ (window.Plotly);
}

/** @param {Plot} plot */
export const isDrawn = (plot) => Boolean(plot._fullLayout);
export const chartsShown = () => /** @type {Plot[]} */ (all("#pane .js-plotly-plot")).filter(isDrawn);

/** Plotly's own record of the camera goes stale after a resize, so ask the scene that draws it. @param {Plot} plot */
export const cameraOf = (plot) => plot._fullLayout?.scene?._scene?.getCamera();

/** In 3D, planes, surfaces and lines would catch the pointer, even with their hover switched off. @param {Plot} plot */
export function letPointerThrough(plot) {
  for (const { mesh, surface, linePlot } of Object.values(plot._fullLayout?.scene?._scene?.traces ?? {})) {
    for (const shape of [mesh, surface, linePlot]) if (shape) Object.assign(shape, { drawPick: () => {}, dirty: true });
  }
}

/** Put the chart's ring around a point, or take it away. @param {Plot} plot @param {number | undefined} id */
export function markInChart(plot, id) {
  const ring = plot.data.findIndex(({ meta }) => meta === "mark");
  if (ring < 0) return;
  const trace = plot.data.find(({ meta, customdata }) => meta === "points" && customdata.includes(id));
  if (!trace && !plot.data[ring].x.length) return;
  const axes = ["x", "y", "z"].filter((axis) => axis in plot.data[ring]);
  const place = axes.map((axis) => [axis, [trace ? [trace[axis][trace.customdata.indexOf(id)]] : []]]);
  const camera = cameraOf(plot);
  window.Plotly?.update(plot, Object.fromEntries(place), camera ? { "scene.camera": camera } : {}, [ring]);
}
