// @ts-check
// Marks the labels that input/explanations.js explains. A phone in a live class, a handout and a widget have no
// explanations, so there the labels stay plain.

/**
 * Returns the attributes that make an element explain itself.
 * @param {string} term what to look up in the glossary, or "" for the element's text
 */
export function termAttributes(term = "") {
  return document.getElementById("explanation") ? { "data-term": term, tabindex: 0 } : {};
}
