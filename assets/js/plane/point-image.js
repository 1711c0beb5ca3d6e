// @ts-check
// Shows a point's picture beside the pointer, if the points are images, such as handwritten digits.

/** @import { Scene } from "../transport/protocol" */
import { element } from "../dom.js";
import { highlight } from "../state/highlight.js";
import { askPython } from "../state/python-requests.js";
import { state } from "../state/store.js";
import { Store } from "../utilities/store.js";

const DISTANCE_FROM_POINTER = 16; // in pixels
const SIZE = 96; // in pixels

const popUp = element("img", { class: "point-image", alt: "The point's image", width: SIZE, height: SIZE, hidden: "" });

/** The table of which Python has said that it has no images. Asking about its other points would be in vain. */
const known = new Store({ tableWithoutImages: /** @type {Scene["table"]} */ (null) });

/**
 * Places the picture above and to the right of the pointer, or on its other side at the screen's edge.
 * @param {PointerEvent} event
 */
function followPointer({ clientX, clientY }) {
  const reach = DISTANCE_FROM_POINTER + SIZE;
  const left = clientX + reach < innerWidth ? clientX + DISTANCE_FROM_POINTER : clientX - reach;
  const top = clientY > reach ? clientY - reach : clientY + DISTANCE_FROM_POINTER;
  popUp.style.translate = `${left}px ${top}px`;
}

/**
 * Shows the image of the highlighted point, once Python has sent it.
 * @param {number[]} pointIds
 */
async function showImage(pointIds) {
  popUp.hidden = true;
  const { table, split, view } = state.scene;
  const isWanted = view === "images"; // That view takes any square number of columns for an image.
  if (!table || pointIds.length !== 1 || (table === known.state.tableWithoutImages && !isWanted)) return;
  if (document.querySelector(".picture:hover")) return; // The pointer is on the image itself.

  // The picture is a small extra. If it cannot be had, the page's other requests report why.
  const reply = await askPython("point-image", { table, split, point: pointIds[0], is_wanted: isWanted }).catch(
    () => null,
  );
  if (reply && !reply.has_images) known.set({ tableWithoutImages: table });
  if (!reply?.image || highlight.state.ids !== pointIds) return;
  popUp.src = reply.image;
  popUp.hidden = false;
  document.body.append(popUp);
}

/** Starts showing the image of the point under the pointer. */
export function startPointImages() {
  addEventListener("pointermove", followPointer, { capture: true, passive: true });
  highlight.watch("ids", showImage);
}
