// @ts-check
// The list of students, with what the teacher can do about each.

/** @import { Class } from "./record.js" */
import { element, setText } from "../dom.js";
import { state } from "../state/store.js";
import { removePointsOf } from "./activities.js";
import { button, menu, switchFor } from "./buttons.js";
import { firstIdOf, nameOf } from "./record.js";

/** @param {string} id */
function rowFor(id) {
  const name = element("span");
  const erase = button("Remove points", (own) => removePointsOf(own, id));
  const remove = button("", (own) => {
    const student = own.students[id];
    student.removed = !student.removed;
    if (student.removed) removePointsOf(own, id);
  });
  return { id, name, erase, remove, node: element("li", {}, name, erase, remove) };
}

export function roster() {
  const switches = [switchFor("Hide nicknames", "anonymous"), switchFor("Lock the room", "locked")];
  const list = element("ul");
  const node = menu("students", "Students", element("div", {}, ...switches.map((own) => own.node)), list);
  /** @type {ReturnType<rowFor>[]} a row stays, so that no button moves from under the pointer */
  const rows = [];

  /** @param {Class} own */
  function show(own) {
    for (const flag of switches) flag.show(own);
    if (!node.open) return;
    for (const id of Object.keys(own.students).slice(rows.length)) list.append(rows[rows.push(rowFor(id)) - 1].node);
    const placed = new Set(state.scene.points.id);
    for (const { id, name, erase, remove, node: row } of rows) {
      const [student, first] = [own.students[id], firstIdOf(own, own.students[id])];
      setText(name, nameOf(own, id, own.anonymous || student.removed));
      setText(remove, student.removed ? "Let back in" : "Remove");
      row.classList.toggle("removed", student.removed);
      erase.disabled = !Array.from({ length: own.invitation.points_each }).some((_, n) => placed.has(first + n));
    }
  }
  return { node, show };
}
