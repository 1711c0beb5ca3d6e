// Starts the page, once Dash has laid it out.

import { startActions } from "./actions.js";
import { isFollowing, startScene } from "./address.js";
import { byId } from "./dom.js";
import { startFiles } from "./files.js";
import { isFetching, startFrames } from "./frames.js";
import { listenToKeys, startKeyboard } from "./keyboard.js";
import { card, isTurning, startLessons } from "./lessons.js";
import { startMarking } from "./marking.js";
import { controlsChanged, isPlaying, pane, startPane } from "./pane.js";
import { listenToPointer } from "./pointer.js";
import { ask } from "./server.js";
import { isPainting, onNewPanel, panels, startStage } from "./stage.js";
import { config, state } from "./store.js";
import { startSurround } from "./surround.js";

const laidOut = new Promise((resolve) => {
  const check = () => byId("panels") && (observer.disconnect(), resolve());
  const observer = new MutationObserver(check);
  observer.observe(document.body, { childList: true, subtree: true });
  check();
});

// The first two are for Dash's clientside callbacks; the rest lets tests and benchmarks look in.
window.svmExplorer = {
  answered: (lane, answer) => ({ pane, lesson: card })[lane].answered(answer),
  controlsChanged,
  state,
  panels,
  idle: () => Boolean(state.scene) && !(isFetching() || isPainting() || isFollowing() || isTurning() || isPlaying() || pane.busy || card.busy),
};

Object.assign(config, await ask("start"));
await laidOut;
onNewPanel(listenToPointer);
onNewPanel(listenToKeys);
startSurround();
startStage();
startFrames();
startPane();
startLessons();
startMarking(byId("pane"));
startFiles();
const started = startScene();
startActions();
startKeyboard();
await started;
