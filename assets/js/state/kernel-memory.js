// @ts-check
// Lets each panel (one plot with its own SVM) remember the parameters that each kernel last had there. If the user
// switches from "rbf(gamma=5)" to the linear kernel and back, gamma is 5 again.
//
// A kernel is written as text, such as "rbf(gamma=5)". The remembered texts are among the scene's options, so undo and
// a reload restore them with the rest of the scene. Only kernels that are not in use and not at their defaults have
// one.

/** @import { Edit, KernelEntry, Scene, SetOptions } from "../transport/protocol" */
import { config } from "./store.js";

/**
 * New values for some options. Null removes an option.
 * @typedef {SetOptions["options"]} OptionChanges
 */

/** Matches one kernel with or without parameters, such as "linear" or "rbf(gamma=5)", and captures its name. */
const SINGLE_KERNEL_PATTERN = /^(\w+)(\([^()]*\))?$/;

/**
 * Returns the name of the option in which a panel remembers one kernel, such as "kernel-1-rbf".
 * @param {number} panelIndex
 * @param {KernelEntry} menuEntry
 */
function memoryOptionName(panelIndex, menuEntry) {
  return `kernel-${panelIndex + 1}-${menuEntry.name}`;
}

/**
 * Returns the entry of the kernel menu that a kernel's text belongs to. A kernel that is built from several, such as a
 * sum, has none.
 * @param {unknown} kernelText
 */
function findMenuEntry(kernelText) {
  if (typeof kernelText !== "string") return undefined;
  const exactEntry = config.kernels.find((menuEntry) => menuEntry.text === kernelText); // such as the full quadratic
  if (exactEntry) return exactEntry;
  const name = SINGLE_KERNEL_PATTERN.exec(kernelText)?.[1];
  return config.kernels.find((menuEntry) => menuEntry.name === name);
}

/**
 * Returns the kernel's text that a choice in a panel's kernel menu stands for. That is the panel's present kernel if it
 * is of that kind, or else the remembered one, or else the menu's default.
 * @param {Scene} scene
 * @param {number} panelIndex
 * @param {KernelEntry} menuEntry
 */
export function rememberedKernel(scene, panelIndex, menuEntry) {
  const presentText = scene.panels[panelIndex]?.kernel;
  if (findMenuEntry(presentText) === menuEntry) return presentText;
  const rememberedText = scene.options[memoryOptionName(panelIndex, menuEntry)];
  if (findMenuEntry(rememberedText) === menuEntry) return String(rememberedText);
  return menuEntry.text;
}

/**
 * Returns how the memory changes when a panel gets a new kernel: the old kernel is remembered, and the new one
 * forgotten.
 * @param {Scene} scene the scene before the change
 * @param {number} panelIndex
 * @param {string} newText
 * @returns {OptionChanges}
 */
function changesForNewKernel(scene, panelIndex, newText) {
  const oldText = scene.panels[panelIndex]?.kernel;
  const oldEntry = findMenuEntry(oldText);
  const newEntry = findMenuEntry(newText);
  if (oldEntry === newEntry) return {};

  /** @type {OptionChanges} */
  const changes = {};
  if (oldEntry) {
    const hasDefaultParameters = oldText === oldEntry.text;
    changes[memoryOptionName(panelIndex, oldEntry)] = hasDefaultParameters ? null : oldText;
  }
  if (newEntry) changes[memoryOptionName(panelIndex, newEntry)] = null;
  return changes;
}

/**
 * Returns how the memory changes when a panel is removed: the later panels move up, and their memories with them.
 * @param {Scene} scene the scene before the removal
 * @param {number} removedIndex
 * @returns {OptionChanges}
 */
function changesForRemovedPanel(scene, removedIndex) {
  /** @type {OptionChanges} */
  const changes = {};
  for (let panelIndex = removedIndex; panelIndex < scene.panels.length; panelIndex++) {
    for (const menuEntry of config.kernels) {
      const textOfNextPanel = scene.options[memoryOptionName(panelIndex + 1, menuEntry)];
      changes[memoryOptionName(panelIndex, menuEntry)] = textOfNextPanel ?? null;
    }
  }
  return changes;
}

/**
 * Returns the edits, followed by one that brings the kernel memory up to date if they make that necessary.
 * @param {Scene} scene the scene before the edits
 * @param {Edit[]} edits
 * @returns {Edit[]}
 */
export function appendKernelMemoryEdit(scene, edits) {
  /** @type {OptionChanges} */
  const changes = {};
  for (const edit of edits) {
    if (edit.kind === "set-kernel") Object.assign(changes, changesForNewKernel(scene, edit.panel, edit.kernel));
    if (edit.kind === "remove-panel") Object.assign(changes, changesForRemovedPanel(scene, edit.panel));
  }
  const realChanges = Object.entries(changes).filter(([name, text]) => text !== (scene.options[name] ?? null));
  if (realChanges.length === 0) return edits;
  return [...edits, { kind: "set-options", options: Object.fromEntries(realChanges) }];
}
