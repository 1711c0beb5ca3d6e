// @ts-check
// Shows the messages with which a user shares the page: a link to the scene, a line of HTML that embeds the app in
// another web page, and the app's address as a QR code. A link holds the whole scene (the points and all settings) in
// its fragment, which is the part from "#" on.
//
// Links point to the static site that the user has published, if they have given its address, and otherwise to this app.
// `config.room` is the app's address on the local network, such as a classroom's. It is null unless the app is shared.

/** @import { Scene } from "../transport/protocol" */
import { element, setAttribute } from "../dom.js";
import { CONTROL_TITLES, DEFAULT_EMBED_CONTROLS, embedParameter } from "../state/embedding.js";
import { askPython, RefusalError } from "../state/python-requests.js";
import { config, state, subscribe } from "../state/store.js";
import { dismissMessage, showMessage, showOffer } from "../utilities/messages.js";
import { Store } from "../utilities/store.js";
import { saveScene } from "./downloads.js";
import { readSiteAddress } from "./publishing/storage.js";

/** Matches the host names by which a computer can reach only itself. */
const LOCAL_HOST_PATTERN = /^(127\.[\d.]+|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/;

const ALL_COLUMN_VIEWS = ["slice", "images", "words"];
const MISSING_COLUMNS_WARNING = "A link lacks your file's other columns, and so the SVM on all of them.";
const OWN_LESSON_WARNING = "This lesson is your own, so this works only if you have published the site with it.";

/** `content` is what the last offered line of HTML embeds: a scene, or the link to a lesson's step. */
const embedOffer = new Store({ content: /** @type {Scene | string | null} */ (null) });

/** Dismisses the offered line of HTML if the page no longer shows what it embeds. */
function dismissOutdatedEmbedOffer() {
  const { content } = embedOffer.state;
  const pageContent = linkToLessonStep() || state.scene;
  if (content && content !== pageContent) dismissMessage("embed");
}

subscribe(dismissOutdatedEmbedOffer);

/** Returns the address of the site that the user has published, or null. A site's own links always point to itself. */
function publishedAddress() {
  return config.is_site ? null : readSiteAddress();
}

/** Returns the fragment of a link to the open step of a lesson, or "" if there is none that would work. */
function linkToLessonStep() {
  const { lesson } = state;
  if (!lesson) return "";
  return publishedAddress() ? lesson.published_link : lesson.link;
}

/** Returns whether a lesson is open that the published site has only if the user has included it. */
function isOwnLessonOpen() {
  const place = state.lesson?.place;
  if (!place || !publishedAddress()) return false;
  // A server that was started on a lesson has that lesson's name as its identity.
  return Boolean(place.files?.length || place.draft_text) || place.name === config.identity;
}

/** Returns the address that links start with. */
function appAddress() {
  // `location.origin` is of no use here, since a page that is opened from a file has none.
  const [pageAddress] = location.href.split(/[?#]/);
  return publishedAddress() ?? config.room ?? pageAddress;
}

/** Returns whether the address that links start with works only on this computer. */
function isLocalOnly() {
  const { protocol, hostname } = new URL(appAddress());
  return protocol === "file:" || LOCAL_HOST_PATTERN.test(hostname);
}

/** Returns whether links point to a static site, and not to a running app. */
function pointsToSite() {
  return config.is_site || publishedAddress() !== null;
}

/**
 * Returns whether the scene's view needs a file that a link cannot hold. A link has only the two plotted columns of the
 * user's table, and some views use the others too.
 * @param {Scene} scene
 */
function needsUserFile(scene) {
  const usesAllColumns = ALL_COLUMN_VIEWS.includes(scene.view ?? "") || Boolean(scene.options["all-columns"]);
  return usesAllColumns && Boolean(scene.table?.file);
}

/**
 * Copies text to the clipboard, and resolves to whether that worked.
 * @param {string} text
 */
async function copyToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false; // The browser may refuse, and a page that is served over plain HTTP has no clipboard at all.
  }
}

/**
 * Copies a view's text. If the browser refuses, it shows the text for the user to copy.
 * @param {string} text
 */
export async function offerText(text) {
  if (await copyToClipboard(text)) {
    showMessage("It is copied.");
    return;
  }
  const field = element("textarea", { readonly: "", rows: 6, cols: 48, "aria-label": "The text to copy" }, text);
  showMessage("Copy this text.", "offer", field);
  field.select();
}

/**
 * Returns the fragment of a link to a scene. If the scene is too large for a link, or for the published site, it offers
 * to save the scene as a file and returns null.
 * @param {Scene} scene
 */
async function createSceneFragment(scene) {
  try {
    const route = publishedAddress() ? "site-link" : "link";
    const { text } = await askPython(route, { scene });
    return `#scene=${text}`;
  } catch (error) {
    if (!(error instanceof RefusalError)) throw error;
    showOffer(error.message, "Save the file", () => saveScene(scene));
    return null;
  }
}

/**
 * Returns a sentence that tells the user what a link to this scene can and cannot do.
 * @param {Scene} scene
 */
function describeLink(scene) {
  if (isLocalOnly()) {
    const advice = pointsToSite() ? "save the scene as a file" : "start the app with --share, or save a handout";
    return `It opens only on this computer: for others, ${advice}.`;
  }
  const sentences = [];
  if (publishedAddress()) sentences.push("It opens in your published site.");
  if (needsUserFile(scene)) sentences.push(MISSING_COLUMNS_WARNING);
  return sentences.join(" ") || "It holds the whole scene.";
}

/** Returns what to say about a link to the open step in the published site. */
function describeLessonLink() {
  const sentence = "It opens this step in your published site.";
  return isOwnLessonOpen() ? `${sentence} ${OWN_LESSON_WARNING}` : sentence;
}

/**
 * Copies a link to the scene, and shows it in a message. If it could not be copied, the message stays until it is
 * closed. The address bar has the link to a lesson's step, but not that in the published site. So there the link leads
 * to the open step, unless the user has changed its scene.
 * @param {Scene} scene
 */
export async function offerLink(scene) {
  const isSceneAsInLesson = !state.history.canUndo && !state.lesson?.place.own;
  const lessonLink = publishedAddress() && isSceneAsInLesson ? linkToLessonStep() : "";
  const fragment = lessonLink || (await createSceneFragment(scene));
  if (!fragment) return;
  const description = lessonLink ? describeLessonLink() : describeLink(scene);
  const link = appAddress() + fragment;
  const field = element("input", { type: "text", readonly: "", value: link, "aria-label": "The link" });
  const isCopied = await copyToClipboard(field.value);
  if (isCopied) showMessage(`The link is copied. ${description}`, "link", field);
  else showMessage(`Copy this link. ${description}`, "offer", field);
  field.select();
}

/**
 * Returns the HTML of an iframe that shows the app with some of its controls.
 * @param {string} fragment links to a scene or to a lesson's step
 * @param {Set<string>} controls
 * @returns {string}
 */
function createIframeHtml(fragment, controls) {
  const iframe = element("iframe", {
    src: appAddress() + fragment + embedParameter([...controls]),
    width: 720,
    height: 480,
    title: "SVM Explorer",
    style: "border: 0; max-width: 100%",
  });
  return iframe.outerHTML.replaceAll("&amp;", "&");
}

/**
 * Returns a switch for each group of controls that an embedded scene can have.
 * @param {Set<string>} controls the groups that are switched on. The switches change this set.
 * @param {() => void} afterChange
 * @returns {HTMLElement[]}
 */
function createControlSwitches(controls, afterChange) {
  return Object.entries(CONTROL_TITLES).map(([name, title]) => {
    const button = element("button", { class: "switch", "aria-pressed": controls.has(name) }, title);
    button.onclick = () => {
      if (controls.has(name)) controls.delete(name);
      else controls.add(name);
      setAttribute(button, "aria-pressed", controls.has(name));
      afterChange();
    };
    return button;
  });
}

/** Returns what to say about an embedded address: that visitors cannot reach it, that it is the site's, or null. */
function describeEmbeddedAddress() {
  const advice = pointsToSite()
    ? "For a course site, put the site on a web server first."
    : "For a course site, choose “Publish for students…”, or save a live handout.";
  if (isLocalOnly()) return `This address opens only on this computer. ${advice}`;
  if (publishedAddress()) return `It points to your published site, ${publishedAddress()}`;
  if (config.room) return `This address opens only on this network, while the app runs. ${advice}`;
  return null;
}

/**
 * Shows a message with a line of HTML that embeds the app. If a lesson with a link is open, the line shows that lesson
 * from the present step on. Otherwise it shows the scene, and the message has switches to choose its controls.
 * @param {Scene} scene
 */
export async function offerEmbedding(scene) {
  const lessonLink = linkToLessonStep();
  const fragment = lessonLink || (await createSceneFragment(scene));
  if (!fragment) return;

  const controls = new Set(DEFAULT_EMBED_CONTROLS);
  const field = element("input", { type: "text", readonly: "", "aria-label": "The line to embed" });
  const copyButton = element("button", { class: "primary" }, "Copy");
  copyButton.onclick = async () => {
    field.select();
    const isCopied = await copyToClipboard(field.value);
    copyButton.textContent = isCopied ? "Copied" : "Press Ctrl+C";
  };
  const updateField = () => {
    field.value = createIframeHtml(fragment, controls);
    copyButton.textContent = "Copy";
  };
  updateField();
  const switches = lessonLink ? [] : createControlSwitches(controls, updateField);
  const switchRow = element("div", { class: "row" }, ...switches);

  const notes = [];
  const addressNote = describeEmbeddedAddress();
  if (addressNote) notes.push(element("p", { class: "note" }, addressNote));
  if (isOwnLessonOpen()) notes.push(element("p", { class: "note" }, OWN_LESSON_WARNING));
  if (!lessonLink && needsUserFile(scene)) notes.push(element("p", { class: "note" }, MISSING_COLUMNS_WARNING));

  const text = lessonLink
    ? "Paste this line into a web page, to show the lesson from this step on."
    : "Paste this line into a web page. It shows the stage, with these controls.";
  embedOffer.set({ content: lessonLink || scene });
  showMessage(text, "embed", switchRow, field, copyButton, ...notes);
}

/** Shows the app's address on the local network, as text and as a QR code. */
export function showRoomAddress() {
  const qrCode = element("img", { src: "api/room.svg", alt: "The address as a QR code" });
  showMessage(`Open ${config.room} on the room's network.`, "room", qrCode);
}
