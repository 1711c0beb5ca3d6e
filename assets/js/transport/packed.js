// @ts-check
// Arrays come in Base64.

/** Gzipped JSON. @param {string} text @returns {Promise<any>} */
export const unzipped = (text) =>
  new Response(new Blob([bytes(text)]).stream().pipeThrough(new DecompressionStream("gzip"))).json();

/** @param {string} text */
export const bytes = (text) =>
  Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
