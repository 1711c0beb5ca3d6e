// @ts-check
// The transport of the app: requests to its own server.

/** @import { Transport } from "./ask.js" */

const PATIENCE = 90_000; // ms; the largest file takes a good part of that to read

/** @type {WeakMap<object, string>} */
const encoded = new WeakMap();

/** One letter beyond ASCII would double the size of the whole text in memory, and slow its sending.
 * @param {unknown} value */
const inAscii = (value) =>
  JSON.stringify(value).replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** JSON. Lists never change, so each is encoded once: a drag then pays only for the columns that it moves.
 * @param {unknown} value @returns {string} */
function encode(value) {
  if (value === null || typeof value !== "object") return inAscii(value);
  if (!Array.isArray(value)) {
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    return `{${fields.map(([name, field]) => `${inAscii(name)}:${encode(field)}`).join()}}`;
  }
  const text = encoded.get(value) ?? (typeof value[0] === "number" ? JSON.stringify(value) : inAscii(value));
  encoded.set(value, text);
  return text;
}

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
