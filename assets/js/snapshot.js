// A Plotly figure, or the whole side pane with its formulas and tables, as SVG, PNG or one HTML file.

import { element } from "./dom.js";
import { palette } from "./markers.js";
import { chartsShown, plotly } from "./pane/plotly.js";
import { state } from "./state/store.js";

const SVG = "http://www.w3.org/2000/svg";
const PNG_WIDTH = 2400;
const UNWANTED = "mjx-assistive-mml, .dash-graph, .js-plotly-plot";

const plotlySource = async () => (await fetch("api/plotly.js")).text();

function svgNode(tag, attributes, ...children) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const figureOf = (chart) => structuredClone({ data: chart.data, layout: chart.layout });

export async function figureSvg(figure, width, height) {
  const address = await (await plotly()).toImage(figure, { format: "svg", width, height });
  return { text: decodeURIComponent(address.slice(address.indexOf(",") + 1)), width, height };
}

/** Each word where the browser has put it. */
function* words(node, corner) {
  const look = getComputedStyle(node.parentElement);
  const font = { "font-family": look.fontFamily, "font-size": look.fontSize, "font-weight": look.fontWeight, "font-style": look.fontStyle, fill: look.color };
  const range = new Range();
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const [box] = range.getClientRects();
    if (box?.width) yield svgNode("text", { x: box.left - corner.left, y: box.top - corner.top + 0.8 * box.height, ...font }, word);
  }
}

export async function asSvg(pane) {
  const charts = chartsShown();
  const drawings = await Promise.all(charts.map((chart) => figureSvg(figureOf(chart), chart.clientWidth, chart.clientHeight)));
  pane.classList.add("exported");
  const corner = pane.getBoundingClientRect();
  const boxOf = (node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    return { x: left - corner.left, y: top - corner.top, width, height };
  };
  const placed = (copy, node) => {
    for (const [name, value] of Object.entries({ ...boxOf(node), color: palette().ink })) copy.setAttribute(name, value);
    copy.removeAttribute("style");
    return copy;
  };
  const parts = charts.map((chart, n) => placed(new DOMParser().parseFromString(drawings[n].text, "image/svg+xml").documentElement, chart));
  for (const formula of pane.querySelectorAll("mjx-container > svg")) parts.push(placed(formula.cloneNode(true), formula));
  for (const image of pane.querySelectorAll("img")) parts.push(svgNode("image", { href: image.src, preserveAspectRatio: "none", ...boxOf(image) }));
  for (const { x, y, width, height } of [...pane.querySelectorAll("tr")].map(boxOf)) {
    parts.push(svgNode("rect", { x, y: y + height, width, height: 1, fill: palette().line }));
  }
  for (const letter of pane.querySelectorAll("mark")) parts.push(svgNode("rect", { ...boxOf(letter), fill: palette().accent }));
  const texts = document.createTreeWalker(pane, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) if (!texts.currentNode.parentElement.closest(`${UNWANTED}, mjx-container`)) parts.push(...words(texts.currentNode, corner));
  const [width, height] = [Math.ceil(corner.width), Math.ceil(corner.height)];
  pane.classList.remove("exported");
  const paper = svgNode("rect", { width, height, fill: palette().paper });
  return { text: new XMLSerializer().serializeToString(svgNode("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, paper, ...parts)), width, height };
}

export async function asPng({ text, width, height }) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const scale = Math.min(PNG_WIDTH / width, 3);
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

async function page(body, figures) {
  const rules = [...document.styleSheets].filter((sheet) => sheet.href?.includes("/assets/") || sheet.ownerNode.id === "themes" || sheet.ownerNode.id.startsWith("MJX"));
  const css = rules.flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText)).join("\n");
  const data = JSON.stringify(figures).replaceAll("<", "\\u003c");
  const draw = `document.querySelectorAll(".chart").forEach((node, n, _, all = ${data}) =>
    Plotly.newPlot(node, all[n].data, { ...all[n].layout, autosize: true, width: null, height: null }, { displayModeBar: false, responsive: true }));`;
  const script = figures.length ? `<script>${(await plotlySource()).replaceAll("</script", "<\\/script")}</script>\n<script>${draw}</script>` : "";
  return `<!DOCTYPE html>\n<html lang="en" data-theme="${state.theme}"><head><meta charset="utf-8"><title>SVM Explorer</title>
<link rel="icon" href="data:,"><style>${css}</style></head>\n<body class="saved">${body}\n${script}</body></html>\n`;
}

export function asHtml(pane) {
  const copy = pane.cloneNode(true);
  copy.classList.add("exported");
  for (const node of copy.querySelectorAll(UNWANTED)) node.remove();
  return page(copy.outerHTML, chartsShown().map(figureOf));
}
