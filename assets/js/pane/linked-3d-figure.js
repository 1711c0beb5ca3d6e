// @ts-check
// Connects one 3D viewer to the page's scene: what it shows, where its camera is, and which points are selected.
//
// It shows one of two kinds of block. A "chart-3d" is complete as Python sent it. A "lift" shows the plane bent into
// feature space, and is animated through numbered phases. The camera is kept in one of the scene's options, so it
// outlasts a redraw and goes into links.

/** @import { Camera } from "../space/camera.js" */
/** @import { LiftSubject } from "../space/lift-model.js" */
/** @import { Chart3D, LiftFigure } from "../transport/protocol" */
import { panels } from "../plane/stage.js";
import { LiftAnimation } from "../space/lift-animation.js";
import { cameraFromOption, liftSubject } from "../space/subject.js";
import { Viewer } from "../space/viewer.js";
import { highlightPoints } from "../state/highlight.js";
import { hidesPanels } from "../state/layout.js";
import { selectPointEdits } from "../state/point-edits.js";
import { haveSameItems } from "../state/reply-validity.js";
import { enqueueEdit, setOptionEdit } from "../state/scene-changes.js";
import { state } from "../state/store.js";
import { prefersReducedMotion } from "../utilities/motion.js";

const CAMERA_DECIMALS = 4;

/**
 * Return the camera as the list of numbers that the scene's option holds.
 * @param {Camera} camera
 */
function cameraAsOption({ azimuth, elevation, zoom, perspective }) {
  return [azimuth, elevation, zoom, perspective].map((value) => Number(value.toFixed(CAMERA_DECIMALS)));
}

export class Linked3dFigure {
  /** @type {string} The name of the scene's option that holds the camera. */
  #cameraOption;
  /** @type {unknown} That option's value when it was last read: four numbers, a preset's name, or nothing. */
  #cameraSetting;
  /** @type {[number, number]} The block's camera, which applies while the option is not set. */
  #defaultCamera;
  /** @type {Camera | null} Where the user has turned the figure, while that edit waits in the action queue. */
  #pendingCamera = null;
  /** @type {unknown[]} All that the picture depended on at the last `update`. */
  #lastInputs = [];

  /**
   * @param {HTMLElement} node the element that the viewer fills
   * @param {Chart3D | LiftFigure} block
   */
  constructor(node, block) {
    this.node = node;
    this.block = block;
    this.#cameraOption = `camera-${block.name}`;
    this.#cameraSetting = state.scene.options[this.#cameraOption];
    this.#defaultCamera = block.camera;
    /** The lift's animation. It stays at rest for a chart. */
    this.story = new LiftAnimation(block.kind === "lift" ? block.phase : 0);
    if (block.kind === "lift" && !prefersReducedMotion()) this.story.playFromStart(performance.now());
    this.viewer = new Viewer(node, {
      subject: (time) => this.contentAt(time),
      camera: (current, content) => this.#pendingCamera ?? cameraFromOption(this.#cameraSetting, current, content),
      turned: (camera) => this.#saveCamera(camera),
      isMoving: () => this.story.isMoving,
      selected: () => state.scene.selected,
      pointed: (id) => highlightPoints(id === undefined ? [] : [id]),
      clicked: (id) => enqueueEdit((scene) => selectPointEdits(scene, id)),
    });
  }

  /**
   * Return what the viewer is to paint at this time. A lift takes its points from the scene, and its cutting plane
   * from the selected panel's latest frame. So it keeps up with a drag, without a request of its own.
   * @param {number} time in ms, as from `performance.now()`
   * @returns {LiftSubject | Chart3D}
   */
  contentAt(time) {
    const { block, story } = this;
    if (block.kind !== "lift") return block;
    // `currentFrame` is null only while there is no frame for the present kernel.
    const liftedInPanel = hidesPanels() ? null : panels[state.scene.active]?.currentFrame?.lifted;
    const lifted = liftedInPanel?.shape === block.lifted.shape ? liftedInPanel : block.lifted;
    return liftSubject({ ...block, lifted }, state.scene, story.phaseAt(time));
  }

  /**
   * Show the camera that the user has chosen, and write it into the scene.
   * @param {Camera | null} camera null goes back to the default
   */
  #saveCamera(camera) {
    const setting = camera ? cameraAsOption(camera) : null;
    this.#pendingCamera = camera;
    this.viewer.redraw();
    enqueueEdit(() => {
      if (this.#pendingCamera === camera) this.#pendingCamera = null;
      // The figure is there already, so `update` must not see a change to glide to. A reset does glide.
      if (setting) this.#cameraSetting = setting;
      return [setOptionEdit(this.#cameraOption, setting)];
    });
  }

  /** Catch up with the block and the page's state. It repaints only if something that it shows has changed. */
  update() {
    const { block, viewer } = this;
    const { points, selected, options, active } = state.scene;
    const setting = options[this.#cameraOption];
    if (setting !== this.#cameraSetting || !haveSameItems(block.camera, this.#defaultCamera)) {
      this.#cameraSetting = setting;
      this.#defaultCamera = block.camera;
      viewer.glide();
    }

    /** @type {unknown[]} */
    const inputs = [block, selected, state.theme, state.presenting];
    if (block.kind === "lift") {
      this.story.goTo(block.phase, performance.now());
      inputs.push(points, state.scene.panels[active], panels[active]?.frame);
    }
    if (!haveSameItems(inputs, this.#lastInputs)) viewer.redraw();
    this.#lastInputs = inputs;
  }
}
