// @ts-check
// The teacher's end of the room: it collects the students' letters often, and publishes at the room's pace.

/** @import { Letter } from "../transport/protocol" */
/** @import { Class } from "./record.js" */
import { Reported, report, sentenceOf } from "../messages.js";
import { applyUnrecorded } from "../state/changes.js";
import { same } from "../state/reads.js";
import { config, state } from "../state/store.js";
import { enqueue } from "../state/turns.js";
import { ask, Refused } from "../transport/ask.js";
import { changed, keepClass, led } from "./current.js";
import { take } from "./letters.js";
import { isSharedPlane } from "./record.js";
import { showOf, showsNow } from "./showing.js";

const [COLLECTING, RETRY] = [130, 1000]; // ms
/** The teacher's own drag comes first. */
const leisure = () => (state.gesture ? 2 : 1);
const DISPLACED = "The class is now led from another tab. This one lacks what has been asked there since.";
const RENEWAL = 60_000; // ms, after which the same is published again

/** @type {{ what: unknown[], time: number }} */
let published = { what: [], time: 0 };

const troubles = { collect: "", publish: "" };

/** @param {Class} own */
export const leadOf = ({ secret, invitation }) => ({ secret, code: invitation.code, since: led.since });

export function publishAgain() {
  published = { what: [], time: 0 };
}

/** @param {keyof typeof troubles} of @param {string} trouble */
function setTrouble(of, trouble) {
  troubles[of] = trouble;
  if ((troubles.collect || troubles.publish) === led.trouble) return;
  led.trouble = troubles.collect || troubles.publish;
  changed();
}

/** @param {Class} own @param {Letter[]} letters */
function takeIn(own, letters) {
  const edits = take(own, letters, state.scene, config.limits.points);
  if (edits.length) {
    state.history.rebaseWithinData(edits, (scene) => isSharedPlane(own, scene));
    applyUnrecorded(edits);
  }
  changed();
}

/** @param {Class} own @param {() => void} ended @returns {Promise<number>} ms until the next time */
async function collect(own, ended) {
  const began = performance.now();
  const { status, cursor, letters } = await ask("collect", { ...leadOf(own), cursor: own.cursor });
  if (led.class !== own) return 0;
  if (status === "ended") ended();
  else if (status === "displaced") led.since = 0;
  else if (status === "opened") publishAgain();
  setTrouble("collect", led.since ? "" : DISPLACED);
  // Only edits of the plane wait for their turn, since a turn would end a lesson's glide.
  if (letters.length && own.activity !== "place") takeIn(own, letters);
  else if (letters.length) {
    await new Promise((done) =>
      enqueue(() => {
        done(null);
        takeIn(own, letters);
      }),
    );
  }
  own.cursor = cursor;
  return leisure() * COLLECTING - (performance.now() - began);
}

/** What a phone is told has been taken in is kept first. @param {Class} own */
async function publish(own) {
  const [what, time] = [[led.version, ...showsNow()], performance.now()];
  if (same(what, published.what) && time < published.time + RENEWAL) return COLLECTING / 2;
  keepClass();
  published = { what, time };
  const { pace } = await ask("publish", { ...leadOf(own), ...showOf(own) });
  setTrouble("publish", "");
  return Math.max(leisure() * 500 * pace, 3 * (performance.now() - time));
}

/** @param {Class} own @param {keyof typeof troubles} name @param {() => Promise<number>} step */
async function repeat(own, name, step) {
  const { since } = led;
  while (led.class === own && led.since === since) {
    const rest = await step().catch((error) => {
      if (!(error instanceof Refused || error instanceof Reported)) report(error);
      publishAgain();
      setTrouble(name, sentenceOf(error));
      return RETRY;
    });
    await new Promise((resolve) => setTimeout(resolve, Math.max(rest, 20)));
  }
}

/** Until the class ends, or another tab takes the lead. @param {Class} own @param {() => void} ended */
export function lead(own, ended) {
  Object.assign(led, { class: own, since: Date.now(), trouble: "" });
  Object.assign(troubles, { collect: "", publish: "" });
  publishAgain();
  changed();
  repeat(own, "collect", () => collect(own, ended));
  repeat(own, "publish", () => publish(own));
}
