// @ts-check
// Plays a view's slider to its end. Any other edit, and any other pane, stops it.

/** @import { Edit, Scene } from "../transport/protocol" */
import { required } from "../elements.js";
import { apply, onEdits, setOption } from "../state/changes.js";
import { openView, state, subscribe } from "../state/store.js";
import { enqueue, inTurn } from "../state/turns.js";
import { sidePane } from "./side-pane.js";

const ANIMATION = 2500; // ms
const PAUSES = { slow: 550, fast: 90, slowFrames: 25 };

/**
 * @typedef {object} Run
 * @property {string} name the slider's
 * @property {boolean} smooth by the clock from 0 to 1, or else one notch for each answer
 * @property {string | null} view
 * @property {unknown} visit the lesson's
 * @property {Edit} [last] its own last edit
 * @property {number} [since]
 * @property {number} [timer]
 */
/** @type {Run | null} */
let playing = null;

export const isPlaying = () => playing !== null;

function stop() {
  clearTimeout(playing?.timer);
  playing = null;
  required("pane").classList.remove("playing");
}

/** @param {Run} run @param {number} value */
function moveTo(run, value) {
  if (run !== playing) return;
  run.last = setOption(run.name, value);
  apply([run.last]);
  sidePane.refresh();
}

/** @param {string} name */
function sliderOf(name) {
  const control = sidePane.control(name);
  return control?.kind === "slider" ? control : null;
}

/** A second press pauses one that goes by notches. @param {string} name @param {boolean} smooth */
export const play = (name, smooth) =>
  inTurn(() => {
    const [slider, pauses] = [sliderOf(name), playing && !smooth];
    stop();
    if (!slider || pauses) return;
    playing = { name, smooth, view: openView(), visit: state.lesson?.visit };
    required("pane").classList.add("playing");
    moveTo(playing, smooth || slider.value >= slider.high ? 0 : slider.value + 1);
  });

/** @param {Scene} answered */
function playOn(answered) {
  const [run, slider] = [playing, playing && sliderOf(playing.name)];
  if (!run || answered.options[run.name] !== state.scene.options[run.name]) return;
  if (!slider || slider.value >= slider.high) return stop();
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  run.since ??= performance.now();
  const { since, smooth } = run;
  const next = () => {
    const time = still ? 1 : Math.min((performance.now() - since) / ANIMATION, 1);
    moveTo(run, smooth ? Number(((1 - Math.cos(Math.PI * time)) / 2).toFixed(2)) : slider.value + 1);
  };
  const byNotch = slider.value < PAUSES.slowFrames ? PAUSES.slow : PAUSES.fast;
  clearTimeout(run.timer);
  run.timer = setTimeout(() => enqueue(next), smooth ? Number(still) * (ANIMATION / 2) : byNotch);
}

export function startPlayer() {
  sidePane.onAnswer.push(playOn);
  subscribe(() => playing && (playing.view !== openView() || playing.visit !== state.lesson?.visit) && stop());
  // Panning and zooming leave it running.
  onEdits((edits) => playing && edits[0] !== playing.last && edits[0]?.kind !== "set-window" && stop());
}
