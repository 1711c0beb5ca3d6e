// @ts-check
// Renders a student's page in a live class from the state of its `RoomClient`. Until the student is let in, the page
// has a form for the class's code, or a status line. Then it has the slide's text, the planes, the task and the figure,
// all from the "show" that the teacher's page publishes. explorer/server/phone.py makes the elements that it fills.

/** @import { PublishedParts } from "../../transport/protocol" */
/** @import { SeatedClient } from "./student-scene.js" */
/** @import { RoomClient } from "./room-client.js" */
import { setText } from "../../dom.js";
import { set, state } from "../../state/store.js";
import { ATTENDED_CLASS_KEY, tryOrNull } from "../../state/web-storage.js";
import { requiredElement, showIf } from "../../utilities/elements.js";
import { FigureDisplay } from "./figure.js";
import { PhonePlane } from "./plane.js";
import { listenToKeys, listenToTouch } from "./plane-input.js";
import { planeInteraction, studentLineMarks, studentScene } from "./student-scene.js";
import { TaskDisplay } from "./task.js";

const CLASS_LOST = "The class is not there just now. This page keeps trying, and what you have done is kept.";

/**
 * Set the attributes by which assets/css/phone.css lays the page out.
 * @param {PublishedParts} show
 */
function setLayoutAttributes(show) {
  const { task, plane, figure } = show;
  const { dataset } = document.documentElement;
  dataset.theme = task.theme;
  dataset.handling = planeInteraction(show) ?? "";
  dataset.panels = String(plane.panels.length);
  dataset.lead = task.poll?.kind ?? task.activity;
  requiredElement("figure").classList.toggle("leads", figure.leads);
}

/**
 * Copy the teacher's theme and scene into the page's state, where the legend reads them. Each panel there has only the
 * layers that students may see.
 * @param {PublishedParts} show
 */
function updateLegend({ task, plane }) {
  if (state.theme === task.theme && state.scene?.points === plane.scene.points) return;
  const panels = plane.scene.panels.map((panel, index) => ({ ...panel, layers: plane.panels[index]?.visible ?? [] }));
  set({ theme: task.theme, scene: { ...plane.scene, panels } });
}

/**
 * Gives each of the slide's pictures its content.
 * @param {Record<string, string>} dataUrls by the pictures' names
 */
function showPictures(dataUrls) {
  const nodes = /** @type {NodeListOf<HTMLImageElement>} */ (document.querySelectorAll("#words img:not([src])"));
  for (const node of nodes) {
    const name = node.dataset.picture ?? "";
    if (Object.hasOwn(dataUrls, name)) node.src = dataUrls[name];
  }
}

export class PhonePage {
  /** @type {PhonePlane[]} One for each of the teacher's panels. */
  planes = [];
  isRenderScheduled = false;

  #code;
  #client;
  #task = new TaskDisplay();
  #figure = new FigureDisplay();
  #slideHtml = "";

  /**
   * @param {string} code the class's code
   * @param {RoomClient | null} client null if the page's address has no code
   */
  constructor(code, client) {
    this.#code = code;
    this.#client = client;
    client?.store.subscribe(() => this.#scheduleRender());
    this.#figure.store.subscribe(() => this.#scheduleRender());
  }

  /** Return the client if its student is in the class now, and otherwise null. */
  seatedClient() {
    const client = this.#client;
    if (!client?.show || !client.seat) return null;
    const { status } = client.reply;
    if (status === "refused" || status === "ended") return null;
    return /** @type {SeatedClient} */ (client);
  }

  /** Render at the next frame, once for any number of changes. */
  #scheduleRender() {
    if (this.isRenderScheduled) return;
    this.isRenderScheduled = true;
    requestAnimationFrame(() => this.render());
  }

  render() {
    this.isRenderScheduled = false;
    const client = this.seatedClient();
    const status = this.#client?.reply.status ?? "unknown"; // "unknown" says that no class has this code.
    const poll = client?.show.task.poll;
    const isAnswerHidden = Boolean(poll) && poll?.stage !== "answer";

    setText(requiredElement("status"), this.#statusText());
    showIf(requiredElement("door"), status === "ended" || (status === "unknown" && !client)); // The form for a code.
    showIf(requiredElement("seat"), client); // The header, with the nickname.
    showIf(requiredElement("class-body"), client);
    showIf(requiredElement("play"), client && !isAnswerHidden); // The whole app would give the answer away.
    if (status === "ended") tryOrNull(() => sessionStorage.removeItem(ATTENDED_CLASS_KEY));
    if (client) this.#renderClass(client);
  }

  #statusText() {
    const client = this.#client;
    if (!client) return "";
    const { status, message } = client.reply;
    // If the class is known to have existed, a restarted server is only waiting to hear from the teacher again.
    const hasExisted = client.seat !== null || client.work.serial > 0 || Boolean(client.work.key);
    if (status === "unknown" && hasExisted) return CLASS_LOST;
    if (message) return message;
    return this.seatedClient() ? "" : "Joining…";
  }

  /** @param {SeatedClient} client */
  #renderClass(client) {
    const { show, seat } = client;
    const nicknameField = /** @type {HTMLInputElement} */ (requiredElement("nickname"));
    nicknameField.placeholder = `Nickname (Student ${seat.number})`;
    document.documentElement.dataset.room = this.#code;
    setLayoutAttributes(show);
    updateLegend(show);
    this.#renderSlide(show.words);
    showPictures(show.pictures);
    this.#renderPlanes(client);
    this.#task.render(client);
    this.#figure.render(show.figure, show.plane.scene);
  }

  /**
   * Show the slide's text, scrolled to its newest part.
   * @param {string} html made by the server, which ignores any HTML from the teacher's page
   */
  #renderSlide(html) {
    if (html === this.#slideHtml) return;
    this.#slideHtml = html;
    const container = requiredElement("words");
    container.innerHTML = html;
    container.scrollTop = container.scrollHeight;
  }

  /** @param {SeatedClient} client */
  #renderPlanes(client) {
    const { panels, scene: teacherScene } = client.show.plane;
    const sceneForStudent = studentScene(client);
    const surplusPlanes = this.planes.splice(panels.length);
    for (const plane of surplusPlanes) plane.node.remove();
    for (const [index, panel] of panels.entries()) {
      if (index === this.planes.length) this.#addPlane();
      this.planes[index].show(panel, teacherScene, sceneForStudent, studentLineMarks(client));
    }
  }

  #addPlane() {
    const plane = new PhonePlane();
    listenToTouch(plane, () => this.seatedClient());
    listenToKeys(plane, () => this.seatedClient());
    requiredElement("planes").append(plane.node);
    this.planes.push(plane);
  }
}
