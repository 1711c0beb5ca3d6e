// @ts-check
// The transport of the app: requests to its own server.

/** @import { Transport } from "./ask.js" */

const PATIENCE = 90_000; // ms; the largest file takes a good part of that to read

/** @param {string} path @param {BodyInit} body */
async function post(path, body) {
  const reply = await fetch(`api/${path}`, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE) });
  return reply.json();
}

/** @type {Transport} */
export const http = {
  send: (route, request) => post(route, JSON.stringify(request)),
  upload: (client, content) => post(`upload?client=${client}`, content),
  isThere: () =>
    fetch("api/alive").then(
      (reply) => reply.ok,
      () => false,
    ),
};
