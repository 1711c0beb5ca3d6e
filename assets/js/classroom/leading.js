// @ts-check
// A class from its start to its end. The page loads this folder only when there is one.

/** @import { Class } from "./record.js" */
import { element } from "../dom.js";
import { required } from "../elements.js";
import { closeMenus } from "../input/actions.js";
import { saveTable } from "../input/answers.js";
import { saveScene } from "../input/sharing.js";
import { dismiss, report, showMessage } from "../messages.js";
import { randomName } from "../random.js";
import { safely } from "../state/storage.js";
import { state, subscribeAtRest } from "../state/store.js";
import { ask, onReturn } from "../transport/ask.js";
import { button, menu } from "./buttons.js";
import { changed, keepClass, led, onChange } from "./current.js";
import { lead, leadOf, publishAgain } from "./exchange.js";
import { pollCard } from "./poll-card.js";
import { isSharedPlane, newClass, tableOf } from "./record.js";
import { markedRounds, startRounds } from "./rounds.js";
import { strip } from "./strip.js";

/** @type {[ReturnType<strip>, ReturnType<pollCard>] | []} */
let parts = [];
let isListening = false;

/** @param {string} secret */
const invite = (secret) => ask("invite", { secret, address: new URL(".", location.href).href });

/** It may have to wait for the solver, and holds up nothing meanwhile. @param {Class} own */
function saveAnswers(own) {
  markedRounds(own)
    .then((rounds) => tableOf({ ...own, rounds }))
    .then((rows) => (rows.length ? saveTable(rows) : showMessage("Nobody has answered a question yet.")))
    .catch(report);
}

/** @param {Class} own */
function savePlane(own) {
  const scene = [state.scene, state.parked].find((held) => isSharedPlane(own, held));
  if (scene) saveScene(scene);
  else showMessage("The class has placed no points on this plane.");
}

function forget() {
  led.class = null;
  parts = [];
  for (const id of ["class", "poll"]) required(id).replaceChildren();
  dismiss("class");
  dismiss("question");
  keepClass();
  changed();
}

/** @param {Class} own */
async function end(own) {
  await ask("end", leadOf(own));
  forget();
}

/** @param {Class} own */
function offerEnd(own) {
  const hasAnswers = own.rounds.some(({ answers }) => Object.keys(answers).length);
  const save = hasAnswers ? [button("Save the answers", saveAnswers)] : [];
  const text = `End the class? Its names${" and answers".repeat(Number(hasAnswers))} are then gone. The plane stays.`;
  showMessage(text, "class", ...save, button("End it", end, "primary"));
}

/** @param {Class} own */
function show(own) {
  listen();
  const items = [
    button("Save the answers as CSV", saveAnswers),
    button("Save the shared plane", savePlane),
    button("End the class…", offerEnd),
  ];
  const closing = menu("class", "Class", element("div", {}, ...items));
  for (const item of items) item.addEventListener("click", () => closeMenus());
  parts = [strip(closing, () => lead(own, forget)), pollCard()];
  required("class").replaceChildren(...parts[0].nodes);
  required("poll").replaceChildren(...parts[1].nodes);
  lead(own, forget);
  return parts[0];
}

/** The server may have come back with another address. */
async function inviteAgain() {
  const own = led.class;
  if (!own) return;
  own.invitation = await invite(own.secret).catch(() => own.invitation);
  publishAgain();
  changed();
}

/** With a class already, it shows the invitation again. */
export async function startClass() {
  if (parts[0]) return parts[0].invite();
  const secret = randomName();
  show(newClass(secret, await invite(secret))).invite();
  keepClass();
}

/** @param {string} kept as `keepClass` wrote it */
export function resumeClass(kept) {
  const own = safely(() => JSON.parse(kept));
  if (!own?.secret) return keepClass();
  show({ ...newClass(own.secret, own.invitation), ...own });
  inviteAgain();
}

function follow() {
  const own = led.class;
  if (!own) return;
  // A lesson that opens takes the shared plane's place.
  if (state.lesson && (own.activity === "place" || own.slide)) {
    Object.assign(own, { activity: own.activity === "place" ? own.lecturing : own.activity, slide: null });
    return changed();
  }
  for (const part of parts) part.show(own);
}

/** Once, and not before the page has its scene. */
function listen() {
  if (isListening) return;
  isListening = true;
  startRounds();
  onChange(follow);
  subscribeAtRest(follow);
  onReturn(inviteAgain);
  addEventListener("pagehide", keepClass);
}
