// @ts-check
// The class's own bar, under the page's.

/** @import { Class } from "./record.js" */
import { element, setAttribute, setText } from "../dom.js";
import { showIf } from "../elements.js";
import { edit } from "../state/changes.js";
import { state } from "../state/store.js";
import { backToSlide, removePointsOf, switchTo } from "./activities.js";
import { button, switchFor } from "./buttons.js";
import { led } from "./current.js";
import { invitation } from "./invitation.js";
import { questionForm } from "./question-form.js";
import { nameOf, ownerOf, present } from "./record.js";
import { roster } from "./roster.js";

/** @type {[Class["activity"], string][]} */
const ACTIVITIES = [
  ["follow", "Follow me"],
  ["place", "Everyone places points"],
  ["ask", "Ask the room"],
  ["beat", "Beat the machine"],
];

/** The student whose point is selected. @param {Class} own */
const chosenIn = (own) => state.scene.selected.slice(-1).map((id) => ownerOf(own, id))[0];

/** @param {HTMLElement} closing the menu that saves and ends @param {() => void} takeLead */
export function strip(closing, takeLead) {
  const [invited, students, form] = [invitation(), roster(), questionForm()];
  const [code, count] = [element("b"), element("span")];
  const room = element("button", { title: "Show the QR code" }, code, count);
  room.onclick = invited.open;
  const tabs = ACTIVITIES.map(([activity, title]) =>
    button(title, async (own) => {
      await switchTo(own, activity);
      if (activity !== "ask" || state.lesson || state.poll?.own) return;
      form.hidden = false;
      form.open = true;
    }),
  );
  const freeze = switchFor("Freeze", "frozen", "");
  const clear = button("Clear", () => edit({ kind: "clear-points" }));
  const owner = element("span");
  const erase = button("", (own) => chosenIn(own) && removePointsOf(own, String(chosenIn(own))), "owner");
  erase.append("Remove the points of", owner);
  const back = button("Back to the slide", backToSlide);
  const trouble = element("p", { class: "note problem", role: "alert" }, element("span"));
  const again = Object.assign(element("button", {}, "Lead it from here"), { onclick: takeLead });
  trouble.append(again);
  const group = element("div", { class: "control tabs", role: "group", "aria-label": "What the room does" }, ...tabs);
  const spacer = element("div", { class: "spacer" });
  const nodes = [
    room,
    group,
    freeze.node,
    clear,
    form,
    back,
    erase,
    spacer,
    students.node,
    closing,
    trouble,
    invited.node,
  ];

  /** @param {Class} own */
  function show(own) {
    setAttribute(room, "data-room", own.invitation.code);
    setText(code, own.invitation.code);
    setText(count, `${present(own).length} joined${own.locked ? ", locked" : ""}`);
    for (const [n, tab] of tabs.entries()) setAttribute(tab, "aria-pressed", ACTIVITIES[n][0] === own.activity);
    for (const node of [freeze.node, clear]) showIf(node, own.activity === "place");
    showIf(form, own.activity === "ask");
    const chosen = state.poll ? undefined : chosenIn(own);
    showIf(erase, chosen);
    setText(owner, chosen ? nameOf(own, chosen) : "");
    showIf(back, own.slide && !chosen);
    showIf(trouble, led.trouble);
    setText(trouble.firstChild, led.trouble);
    showIf(again, !led.since);
    for (const part of [freeze, invited, students]) part.show(own);
  }
  students.node.ontoggle = () => led.class && students.show(led.class);
  return { nodes, show, invite: invited.open };
}
