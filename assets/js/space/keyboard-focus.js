// @ts-check
// Tells whether a figure got the focus from the keyboard or from a click.
//
// The arrow keys act on a figure only if the user came to it by keyboard. A click gives it the focus too, but the
// arrow keys of a presenter's remote control must then still turn a lesson's pages.

/**
 * Starts to watch an element. Returns a function that tells whether the user has come to it by keyboard, and has not
 * pressed a pointer on it since.
 * @param {HTMLElement} node
 */
export function watchFocus(node) {
  let hasKeyboardFocus = false;
  node.addEventListener("focusin", () => {
    hasKeyboardFocus = document.activeElement?.matches(":focus-visible") ?? false;
  });
  node.addEventListener("pointerdown", () => {
    hasKeyboardFocus = false;
  });
  return () => hasKeyboardFocus;
}
