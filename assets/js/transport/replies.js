// @ts-check
// Interprets HTTP replies. The app may run behind a proxy such as nginx, which sends error pages of its own. This
// module tells those from the app's replies, and explains them to the user.

/** @import { ErrorReply } from "./protocol" */

const PROXY = "A proxy in front of the app";

/** The app cannot be reached for now, and the page should wait for it. The message says what is known. */
export class UnreachableError extends Error {}

/**
 * Returns an `ErrorReply`: the kind of reply with which Python says why it cannot do what was asked.
 * @param {string} reason
 * @returns {ErrorReply}
 */
export function createRefusal(reason) {
  return { error: reason, upload: null };
}

/**
 * Returns whether the app wrote this reply. A proxy's error page can be JSON too, but it is not a whole `ErrorReply`.
 * @param {number} status
 * @param {any} body the parsed JSON, or null if the reply was something else
 */
function isFromApp(status, body) {
  if (body === null || typeof body !== "object") return false;
  const isRefusal = typeof body.error === "string" && "upload" in body;
  return status === 200 || isRefusal;
}

/**
 * Returns whether this status from a proxy says that the app is down or busy, and so may answer again later.
 * @param {number} status
 */
function isOutage(status) {
  return status === 502 || status === 503;
}

/**
 * Returns an explanation for the user, given the HTTP status of a reply that the app did not write.
 * @param {number} status
 */
function explainProxyStatus(status) {
  switch (status) {
    case 200:
      return "Another page answered in place of the app, perhaps to ask you to sign in. Reload this page.";
    case 401:
    case 407:
      return `${PROXY} asks you to sign in (error ${status}). Reload this page.`;
    case 403:
      return `${PROXY} does not allow this request (error 403).`;
    case 404:
      return `${PROXY} does not pass this address on (error 404).`;
    case 413:
      return (
        `${PROXY} refused this file or scene as too large (error 413). ` +
        "Its administrator can raise the limit to the app's 32 MB: in nginx, with client_max_body_size."
      );
    case 429:
      return `${PROXY} has had too many requests (error 429). Wait a moment, and try again.`;
    case 502:
      return "The server is not answering, says the proxy in front of it (error 502).";
    case 503:
      return `${PROXY} takes no requests at the moment (error 503).`;
    case 504:
      return `${PROXY} stopped waiting for the answer (error 504). The request may need more time than it allows.`;
    default:
      return `${PROXY} answered with error ${status}.`;
  }
}

/**
 * Returns the app's reply, or a refusal in place of a proxy's error page.
 * @param {number} status
 * @param {any} body the parsed JSON, or null if the reply was something else
 * @throws {UnreachableError} if the proxy says that the app is down or busy
 */
export function interpretReply(status, body) {
  if (isFromApp(status, body)) return body;
  if (isOutage(status)) throw new UnreachableError(explainProxyStatus(status));
  return createRefusal(explainProxyStatus(status));
}

/**
 * Reads the response to a `fetch`, and returns what `interpretReply` makes of it.
 * @param {Response} response
 */
export async function readReply(response) {
  const body = await response.json().catch(() => null);
  return interpretReply(response.status, body);
}

/**
 * Returns a sentence that tells the user why a script did not load. A script element does not reveal the HTTP status,
 * so this requests the script's headers again.
 * @param {string} scriptUrl
 */
export async function explainScriptFailure(scriptUrl) {
  const response = await fetch(scriptUrl, { method: "HEAD" }).catch(() => null);
  if (!response) return "The server is not answering.";
  return response.ok ? "Try again." : explainProxyStatus(response.status);
}
