// @ts-check
// Links and files on their way out.

/** @import { Scene } from "../transport/protocol" */
import { element } from "../dom.js";
import { required } from "../elements.js";
import { offer, showMessage } from "../messages.js";
import { viewAsHtml, viewAsSvg } from "../pane/saving.js";
import { canvasOf } from "../plane/frames.js";
import { asPng, figureHtml, figureSvg } from "../snapshot.js";
import { arrangement, config, openView, state } from "../state/store.js";
import { ask, Refused } from "../transport/ask.js";
import { Viewport } from "../viewport.js";

// The room that each plot has in a saved picture of one, two, or more panels.
const CELLS = [
  { width: 1200, height: 650 },
  { width: 564, height: 410 },
  { width: 564, height: 266 },
];

/** @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const address = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {Scene} scene */
export const saveScene = (scene) => download("svm-scene.json", JSON.stringify(scene));

/** @param {Scene} scene */
export async function offerLink(scene) {
  try {
    const { text } = await ask("link", { scene });
    const link = `${config.room ?? location.origin + location.pathname}#scene=${text}`;
    const field = element("input", { type: "text", readonly: "", value: link, "aria-label": "The link" });
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    showMessage(
      `${copied ? "The link is copied" : "Copy this link"}. It holds the whole scene.`,
      copied ? "link" : "offer",
      field,
    );
    field.select();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    offer(error.message, "Save the file", () => saveScene(scene));
  }
}

export function showRoom() {
  const code = element("img", { src: "api/room.svg", alt: "The address as a QR code" });
  showMessage(`Open ${config.room} on the room's network.`, "room", code);
}

/** @param {string} name @param {string} format @param {() => Promise<string>} html @param {() => ReturnType<viewAsSvg>} svg */
async function savePicture(name, format, html, svg) {
  if (format === "html") return download(`${name}.html`, await html());
  const drawing = await svg();
  download(`${name}.${format}`, format === "svg" ? drawing.text : await asPng(drawing));
}

/** @param {Scene} scene @param {string} format */
export async function savePanels(scene, format) {
  if (arrangement() === "only") {
    throw new Error("The panels are not shown. Close the open view first, or save a picture of it.");
  }
  const count = scene.panels.length;
  const plot = { left: 0, top: 0, ...CELLS[Math.min(count, CELLS.length) - 1] };
  const canvases = scene.panels.map((_, index) => canvasOf(index, new Viewport(plot, plot, scene)));
  const { figure } = await ask("figure", { scene, canvases, quick: false });
  const svg = () => figureSvg(figure, 1280, count === 2 ? 560 : 800);
  await savePicture("svm-panels", format, () => figureHtml(figure), svg);
}

/** @param {string} format */
export async function saveView(format) {
  if (!openView() || state.sheet) throw new Error("No view is open. Choose one under Explore first.");
  const pane = required("pane");
  await savePicture(
    `svm-${openView()}`,
    format,
    () => viewAsHtml(pane),
    () => viewAsSvg(pane),
  );
}
