// Gets the panels' frames. One quick request is in flight at a time, and the next is for the newest scene,
// so answers cannot overtake each other. What a quick answer leaves unfinished is fetched on the side.

import { dismiss, tell } from "./messages.js";
import { unpacked } from "./paint.js";
import { ask, client, onReturn } from "./server.js";
import { onLayout, paintNow, panels, repaint } from "./stage.js";
import { config, openView, revert, same, state, style } from "./store.js";

const GO_ON_ROUNDS = 5;
const busy = { quick: false, full: false };
let accepted = null; // the last scene that the server took

/** Everything that a panel's frame depends on. */
function needs(panel) {
  const { scene } = state;
  const { kernel, C } = scene.panels[panel.index];
  const { window, plot } = panel.viewport;
  const drawsView = panel.index === scene.active && config.views[scene.view]?.draws;
  const view = drawsView ? [scene.view, scene.options, scene.selected, scene.source] : [];
  return [scene.points, scene.test, scene.classes, kernel, C, ...window.x, ...window.y, plot.width, plot.height, state.notation, ...view];
}

const visible = () => (config.views[openView()]?.wide ? [] : panels.filter((panel) => panel.viewport));
const outdated = () => visible().filter((panel) => !same(panel.asked, needs(panel)));
const unfinished = () => visible().find((panel) => panel.frame?.unfinished && same(panel.frame.needs, needs(panel)));

export const isAsking = () => busy.quick;
export const isFetching = () => busy.quick || busy.full || (!config.views[openView()]?.wide && panels.some((panel) => !panel.viewport));

export function frameRequest(chosen, settings) {
  const canvases = chosen.map(({ index, viewport: { window, plot } }) => ({ panel: index, window, width: plot.width, height: plot.height }));
  return { scene: state.scene, canvases, client, style: style(), ...settings };
}

async function fetchFrames(lane, chosen, goOn = 0) {
  busy[lane] = true;
  const request = frameRequest(chosen, { quick: lane === "quick", go_on: goOn > 0 });
  const asked = chosen.map(needs);
  if (lane === "quick") chosen.forEach((panel, n) => (panel.asked = asked[n]));
  else chosen[0].frame.unfinished = false;
  const arrived = [];
  try {
    const frames = await ask("frames", request);
    if (lane === "quick") accepted = request.scene;
    chosen.forEach((panel, n) => {
      if (!panels.includes(panel) || (lane === "full" && !same(asked[n], needs(panel)))) return;
      const { points, panels: settings } = request.scene;
      const about = { needs: asked[n], window: request.canvases[n].window, count: points.x.length, kernel: settings[panel.index].kernel };
      panel.frame = { ...unpacked(frames[n]), ...about };
      panel.goOn = frames[n].fixes.some(({ action }) => action === "go-on") ? goOn - 1 : 0;
      if (panel.goOn > 0) Object.assign(panel.frame, { unfinished: true, status: "provisional", fixes: [] });
      arrived.push(panel);
    });
  } catch (error) {
    if (!error.offline) tell(error.message, "problem");
    if (error.refused && accepted && lane === "quick") revert(accepted);
  }
  busy[lane] = false;
  pump();
  for (const panel of arrived) paintNow(panel);
}

function pump() {
  const chosen = busy.quick ? [] : outdated();
  if (chosen.length) fetchFrames("quick", chosen);
  const panel = !busy.full && !state.gesture && unfinished();
  if (panel) fetchFrames("full", [panel], panel.goOn);
}

/** Give a fit that stopped early more time. */
export function goOn(panel) {
  panel.goOn = GO_ON_ROUNDS;
  panel.frame = { ...panel.frame, unfinished: true, status: "provisional", fixes: [] };
  repaint([panel]);
  pump();
}

export function startFrames() {
  onLayout(pump);
  onReturn(() => {
    dismiss("problem");
    for (const panel of panels) panel.asked = null;
    pump();
  });
}
