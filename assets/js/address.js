// What survives a reload, and the links in the address bar.

import { element } from "./dom.js";
import { openScene } from "./files.js";
import { openStep } from "./lessons.js";
import { attempt, tell } from "./messages.js";
import { ask } from "./server.js";
import { download } from "./sharing.js";
import { config, restart, state, subscribe } from "./store.js";

const KEY = "svm-explorer";
const SAVE_DELAY = 300;
let following = 0;

export const isFollowing = () => following > 0;
const stepLink = () => (state.lesson ? `#lesson=${state.lesson.name}&step=${state.lesson.step}` : "");

// Storage can be full or switched off, and the page must work all the same.
function load(storage) {
  try {
    return JSON.parse(window[storage].getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

function save() {
  const { scene, lesson, parked, theme, notation } = state;
  try {
    localStorage.setItem(KEY, JSON.stringify({ theme, notation }));
    sessionStorage.setItem(KEY, JSON.stringify({ scene, lesson, parked, start: config.identity }));
  } catch {
    // nothing to do
  }
}

async function follow(hash) {
  const link = new URLSearchParams(hash.slice(1));
  following++;
  if (link.has("scene")) await attempt(async () => openScene(await ask("open-link", link.get("scene"))));
  else if (link.has("lesson") && hash !== stepLink()) await attempt(() => openStep(link.get("lesson") || "?", Math.abs(parseInt(link.get("step"))) || 1));
  following--;
  showAddress();
}

/** A scene's link leaves the address bar once it is open: after an edit it would be out of date. */
function showAddress() {
  if (!following && location.hash !== stepLink()) history.replaceState(null, "", location.pathname + location.search + stepLink());
}

/** A kept scene as the server reads it. One that it will not take is offered as a file, not thrown away. */
async function checked(scene) {
  const text = new Blob([JSON.stringify(scene)]);
  try {
    return scene && (await ask("file", text)).scene;
  } catch (error) {
    const save = element("button", { class: "primary" }, "Save it as a file");
    save.onclick = () => download("svm-scene.json", text);
    tell(`Your last scene could not be restored. ${error.message}`, "offer", save);
  }
}

export async function startScene() {
  const { hash } = location;
  const { theme, notation } = load("localStorage");
  const dark = (theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
  const kept = load("sessionStorage");
  const [scene, parked] = await Promise.all([checked(kept.scene), checked(kept.parked)]);
  const lesson = scene && parked && kept.lesson?.step <= config.lessons[kept.lesson?.name] ? kept.lesson : null;
  following++;
  restart((lesson ? scene : parked || scene) || config.scene, { lesson, parked: lesson && parked, theme: dark ? "dark" : "light", notation: notation === "beta" ? "beta" : "w" });
  // The server was started on a file that this tab has not seen. The tab's own scene is one undo away.
  const isNew = !scene || (config.identity && kept.start !== config.identity);
  if (isNew && scene && !config.lesson) openScene(config.scene);
  if (isNew && config.notices.length) tell(config.notices.join(" "), "offer");
  await follow(hash || (isNew && config.lesson ? `#lesson=${config.lesson}` : ""));
  following--;
  showAddress();

  let timer = null;
  subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_DELAY);
    showAddress();
  });
  addEventListener("pagehide", save);
  addEventListener("hashchange", () => follow(location.hash));
}
