// @ts-check
// The transport of the app: requests to its own server.

/** @import { Transport } from "./ask.js" */
import { encode } from "./json.js";

const PATIENCE = 90_000; // ms; the largest file takes a good part of that to read

/** `fetch` takes a millisecond longer to send, and hands its answer over in several tasks, each of which may wait
 * behind a paint. @param {string} path @param {string | Blob} body @returns {Promise<any>} */
const post = (path, body) =>
  new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json", timeout: PATIENCE });
    request.onloadend = () => (request.response ? resolve(request.response) : reject(new Error("No answer came.")));
    request.open("POST", `api/${path}`);
    request.send(body);
  });

/** @type {Transport} */
export const http = {
  send: (route, request) => post(route, encode(request)),
  upload: (client, content) => post(`upload?client=${client}`, content),
  isThere: () =>
    fetch("api/alive").then(
      (reply) => reply.ok,
      () => false,
    ),
};
