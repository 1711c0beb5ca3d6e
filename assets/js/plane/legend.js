// @ts-check
// The legend under the panels, which explains the markers and lines of each layer that some panel shows.
//
// A "mode" is a task: two classes, many classes, regression or novelty detection. A panel that shows one pair of many
// classes has the mode of two, so the panels of one scene can differ in it.

/** @import { Layer, Mode, Scene } from "../transport/protocol" */
import { element } from "../dom.js";
import {
  ALPHA_AT_C,
  ALPHA_FREE,
  ALPHA_ZERO,
  MISCLASSIFIED,
  showSprite,
  spritesForRadius,
  TEST_POINT,
} from "../markers.js";
import { haveSameItems } from "../state/reply-validity.js";
import { panelTaskMode, sceneTaskMode, state, subscribeOutsideDrags } from "../state/store.js";
import { requiredElement } from "../utilities/elements.js";
import { showHint, touchScreen } from "./hint.js";
import { termAttributes } from "./terms.js";

/** @typedef {Partial<Record<Layer, string>>} LayerNames */

/**
 * What each mode calls its layers. A layer that has no name in any panel's mode is left out of the legend.
 * @type {Record<Mode, LayerNames>}
 */
const LAYER_NAMES_BY_MODE = {
  two: {
    boundary: "boundary",
    margins: "margin lines",
    errors: "misclassified",
    slack: "slack",
    probability: "P(+1)",
  },
  many: { boundary: "boundary", ties: "tied votes", errors: "misclassified", probability: "P of the likeliest class" },
  regress: { boundary: "prediction", margins: "tube", errors: "outside the tube" },
  novelty: { boundary: "edge", errors: "outlier" },
};

const MARKER_RADIUS = 4.5;
// A marker's look is given by a role (see markers.js), to which a ring adds 8 times its size, from 0 to 7.
const MEDIUM_RING = 8 * 4;
const LARGEST_RING = 8 * 7;

/** Starts keeping the legend, and the hint about the chosen tool, up to date. */
export function startLegend() {
  touchScreen.addEventListener("change", showHint);
  /** @type {unknown[]} */
  let lastInputs = [];
  subscribeOutsideDrags(() => {
    const { scene } = state;
    const layers = layersInUse(scene);
    const panelModes = new Set(scene.panels.map((panel) => panelTaskMode(scene, panel)));
    const inputs = [...scene.classes, ...layers, ...panelModes, sceneTaskMode(scene), state.tool, state.theme];
    if (haveSameItems(inputs, lastInputs)) return;
    lastInputs = inputs;
    requiredElement("legend").replaceChildren(
      ...classItems(scene),
      ...layerItems(layers, panelModes, sceneTaskMode(scene)),
    );
    showHint();
  });
}

/**
 * Returns the layers that are switched on in some panel, without those that have nothing to show.
 * @param {Scene} scene
 */
function layersInUse(scene) {
  /** @type {Set<Layer>} */
  const layers = new Set();
  for (const panel of scene.panels) {
    for (const layer of panel.layers) {
      if (layer === "ghost" && !panel.ghost) continue;
      if (layer === "test" && scene.test.id.length === 0) continue;
      layers.add(layer);
    }
  }
  return layers;
}

/**
 * Returns an item for each class, or none if the task is not classification.
 * @param {Scene} scene
 */
function classItems(scene) {
  if (scene.task !== "classify") return [];
  return scene.classes.map((name, classIndex) => {
    const item = legendItem(markerSymbol(ALPHA_ZERO, classIndex), name);
    item.className = "of-class";
    item.dataset.term = "class";
    item.dataset.class = String(classIndex);
    return item;
  });
}

/**
 * Returns the items that explain these layers.
 * @param {Set<Layer>} layers
 * @param {Set<Mode>} panelModes
 * @param {Mode} sceneMode
 */
function layerItems(layers, panelModes, sceneMode) {
  /** @type {LayerNames} */
  const names = {};
  for (const mode of panelModes) Object.assign(names, LAYER_NAMES_BY_MODE[mode]);
  const errorSymbol = sceneMode === "regress" ? lineSymbol("slack") : markerSymbol(MISCLASSIFIED);

  /** @type {{ layer: Layer, symbol: HTMLElement, name: string | undefined }[]} */
  const candidates = [
    { layer: "boundary", symbol: lineSymbol("boundary"), name: names.boundary },
    { layer: "margins", symbol: lineSymbol("margin"), name: names.margins },
    { layer: "ties", symbol: lineSymbol("ties"), name: names.ties },
    { layer: "probability", symbol: lineSymbol("probability"), name: names.probability },
    { layer: "support", symbol: markerSymbol(ALPHA_FREE + MEDIUM_RING), name: "free support vector" },
    { layer: "support", symbol: markerSymbol(ALPHA_AT_C + LARGEST_RING), name: "bounded support vector" },
    { layer: "errors", symbol: errorSymbol, name: names.errors },
    { layer: "slack", symbol: lineSymbol("slack"), name: names.slack },
    { layer: "test", symbol: markerSymbol(TEST_POINT), name: "test point" },
    { layer: "ghost", symbol: lineSymbol("ghost"), name: "pinned boundary" },
  ];
  const items = [];
  for (const { layer, symbol, name } of candidates) {
    if (name && layers.has(layer)) items.push(legendItem(symbol, name));
  }
  return items;
}

/**
 * @param {HTMLElement} symbol
 * @param {string} name
 * @returns {HTMLElement}
 */
function legendItem(symbol, name) {
  return element("span", termAttributes(), symbol, element("span", {}, name));
}

/**
 * Returns a small picture of a point's marker.
 * @param {number} role
 * @param {number} classIndex
 * @returns {HTMLElement}
 */
function markerSymbol(role, classIndex = 0) {
  const canvas = element("canvas");
  showSprite(canvas, spritesForRadius(MARKER_RADIUS)(classIndex, role));
  return canvas;
}

/**
 * Returns a sample of a line, which the style sheet draws.
 * @param {string} className
 * @returns {HTMLElement}
 */
function lineSymbol(className) {
  return element("i", { class: className });
}
