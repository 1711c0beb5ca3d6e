// @ts-check
// A click gives a figure the focus too, and a clicker's arrows must then still turn a lesson's page.

/** Gives a function that says whether the user has come to this element by keyboard. @param {HTMLElement} node */
export function watchFocus(node) {
  let byKeyboard = false;
  node.addEventListener("focus", () => {
    byKeyboard = node.matches(":focus-visible");
  });
  node.addEventListener("pointerdown", () => {
    byKeyboard = false;
  });
  return () => byKeyboard;
}
