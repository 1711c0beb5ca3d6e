// @ts-check
// The app's entry: the page over HTTP, once Dash has laid it out.

import { startPage } from "./page.js";
import { http } from "./transport/http.js";

const laidOut = new Promise((resolve) => {
  const check = () => {
    if (!document.getElementById("panels")) return;
    observer.disconnect();
    resolve(null);
  };
  const observer = new MutationObserver(check);
  observer.observe(document.body, { childList: true, subtree: true });
  check();
});

await startPage(http, laidOut);
