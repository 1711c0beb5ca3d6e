// @ts-check
// The address bar: it holds the open step's link, and takes any link of ours.

import { show } from "../state/lessons.js";
import { state, subscribe } from "../state/store.js";
import { inTurn } from "../state/turns.js";
import { ask } from "../transport/ask.js";

/** The fragment as we last saw or wrote it. Any other is a link that is yet to be followed. */
let known = location.hash;

/** A scene's link leaves the address bar once it is open: after an edit it would be out of date. */
function showAddress() {
  const link = state.lesson?.link ?? "";
  if (location.hash === link || location.hash !== known) return;
  history.replaceState(null, "", location.pathname + location.search + link);
  known = link;
}

function follow() {
  const link = location.hash;
  inTurn(async () => {
    try {
      show(await ask("follow", { link }));
    } finally {
      known = link;
      showAddress();
    }
  });
}

export function startAddress() {
  subscribe(showAddress);
  addEventListener("hashchange", follow);
  if (location.hash === known) showAddress();
  else follow();
}
