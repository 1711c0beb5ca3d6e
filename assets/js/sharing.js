// Links and files on their way out.

import { byId, element } from "./dom.js";
import { frameRequest } from "./frames.js";
import { tell } from "./messages.js";
import { ask } from "./server.js";
import { asHtml, asPng, asSvg, figureHtml, figureSvg } from "./snapshot.js";
import { panels } from "./stage.js";
import { config, openView, state } from "./store.js";
import { Viewport } from "./viewport.js";

// The room that each plot has in a saved picture of one, two, or more panels.
const CELLS = { 1: { width: 1200, height: 650 }, 2: { width: 564, height: 410 }, 3: { width: 564, height: 266 } };

export function download(name, content) {
  const address = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export async function offerLink() {
  let code;
  try {
    code = await ask("link", state.scene);
  } catch (error) {
    if (!error.refused) throw error;
    return tell(error.message, "offer", element("button", { class: "primary", "data-action": "save-scene" }, "Save the file"));
  }
  const link = `${config.room ?? location.origin + location.pathname}#scene=${code}`;
  const field = element("input", { type: "text", readonly: "", value: link, "aria-label": "The link" });
  const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  tell(copied ? "The link is copied. It holds the whole scene." : "Copy this link. It holds the whole scene.", "offer", field);
  field.select();
}

export function showRoom() {
  tell(`Open ${config.room} on the room's network.`, "room", element("img", { src: "api/room.svg", alt: "The address as a QR code" }));
}

async function savePicture(name, format, html, svg) {
  if (format === "html") return download(`${name}.html`, await html());
  const drawing = await svg();
  download(`${name}.${format}`, format === "svg" ? drawing.text : await asPng(drawing));
}

export async function savePanels(format) {
  if (config.views[openView()]?.wide) throw new Error("The panels are not shown. Close the strings page first, or save a picture of the open view.");
  const plot = { left: 0, top: 0, ...CELLS[Math.min(panels.length, 3)] };
  const cells = panels.map(({ index }) => ({ index, viewport: new Viewport(plot, plot, state.scene) }));
  const figure = await ask("figure", frameRequest(cells, { quick: false }));
  await savePicture("svm-panels", format, () => figureHtml(figure), () => figureSvg(figure, 1280, panels.length === 2 ? 560 : 800));
}

export function saveView(format) {
  if (!openView() || state.sheet) throw new Error("No view is open. Choose one under Explore first.");
  return savePicture(`svm-${openView()}`, format, () => asHtml(byId("pane")), () => asSvg(byId("pane")));
}
