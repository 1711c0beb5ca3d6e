// @ts-check
// Types the choice from a list, such as a live number in the lesson editor, into the text field that was last used.

import { Store } from "../utilities/store.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

const lastUsed = new Store({ field: /** @type {Field | null} */ (null) });

/**
 * Remembers the field that has just got the focus.
 * @param {{ currentTarget: Field }} event
 */
export function noteFocusedField({ currentTarget }) {
  lastUsed.set({ field: currentTarget });
}

/**
 * Types the text at the cursor of the last field that was used beside the list, or else at the end of the first text
 * area there. The list goes back to its first entry.
 * @param {HTMLElement} list
 * @param {string} text
 */
export function insertChoice(list, text) {
  /** @type {HTMLSelectElement} */ (list).selectedIndex = 0;
  const column = list.closest(".column");
  const { field: lastField } = lastUsed.state;
  const field = column?.contains(lastField) ? lastField : column?.querySelector("textarea");
  if (!field || !text) return;
  if (field !== lastField) field.setSelectionRange(field.value.length, field.value.length);
  field.focus();
  field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.dispatchEvent(new InputEvent("input", { bubbles: true }));
}
