// @ts-check
// Arrays come in Base64.

/** @param {string} text */
export const bytes = (text) =>
  Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
