// @ts-check
// The React components of a view's controls: buttons, switches, choices, sliders and text fields. Each renders a block
// that Python has sent, and reports its use to the pane. No control keeps a value of its own. Each new block's value is
// written into the control, unless the user has used it since that block was requested.

import { isBeingTyped, startTyping } from "../state/action-queue.js";
/** @import { FormEvent, KeyboardEvent, ReactNode } from "react" */
/** @import * as protocol from "../transport/protocol" */
/** @import { ViewPane } from "./view-pane.js" */
import { insertChoice, noteFocusedField } from "./insert-text.js";

/**
 * The props of every block's component.
 * @template Block
 * @typedef {{ block: Block, pane: ViewPane }} Props
 */
/** @typedef {HTMLInputElement & HTMLSelectElement & HTMLTextAreaElement} Input */

const { createElement: h, Fragment, useLayoutEffect, useRef } = window.React;

/**
 * Return a ref for an input, and write the value into that input after each render, unless that would overwrite
 * something newer from the user.
 * @param {ViewPane} pane
 * @param {string} value
 * @param {boolean} holdsRefusedText whether the input's text was refused, and stays to be corrected
 */
function useSyncedInput(pane, value, holdsRefusedText = false) {
  const inputRef = useRef(/** @type {Input | null} */ (null));
  const isFirstRender = useRef(true);
  useLayoutEffect(() => {
    const input = /** @type {Input} */ (inputRef.current);
    const hasNewerInput = !pane.isUpToDate || holdsRefusedText || isBeingTyped(input);
    const mayWrite = isFirstRender.current || !hasNewerInput;
    if (mayWrite && input.value !== value) input.value = value;
    isFirstRender.current = false;
  });
  return inputRef;
}

/**
 * Wrap a control in its <label>.
 * @param {ReactNode} label
 * @param {string} className
 * @param {ReactNode[]} children
 */
function withLabel(label, className, ...children) {
  return h("label", { className: `control ${className}` }, h("span", null, label), ...children);
}

/**
 * Return what stands inside a button: its label, with a picture and a line of detail if it has those.
 * @param {protocol.Button} block
 */
function buttonContent({ label, typeset, image, detail }) {
  if (typeset) return [h("span", { className: "prose", dangerouslySetInnerHTML: { __html: typeset.html } })];
  if (!image) return [h("span", null, label)];
  return [h("img", { src: image, alt: "" }), h("b", null, label), detail ? h("span", null, detail) : null];
}

/**
 * Render a button. One that has an `action` runs that action of the page, and any other is handled by Python.
 * @param {Props<protocol.Button>} props
 */
export function Button({ block, pane }) {
  const { name, look, disabled, action, argument, point, target } = block;
  const behaviour = action
    ? { "data-action": action, "data-value": argument }
    : { onClick: () => pane.sendControlUse(name) };
  const attributes = {
    className: target === null ? look : `${look} chip`, // A chip shows the marker of the class `target`.
    "data-point": point, // Pointing at the button highlights this point.
    "data-target": target,
    disabled,
  };
  return h("button", { ...attributes, ...behaviour }, ...buttonContent(block));
}

/** @param {Props<protocol.Switch>} props */
export function Switch({ block: { name, label, on }, pane }) {
  return h("button", { className: "switch", "aria-pressed": on, onClick: () => pane.sendControlUse(name) }, label);
}

/** @param {Props<protocol.Choice>} props */
function Tabs({ block: { name, label, value, choices }, pane }) {
  const tabs = choices.map(([key, title]) =>
    h("button", { key, "aria-pressed": key === value, onClick: () => pane.sendControlUse(name, key) }, title),
  );
  return h("div", { className: "control tabs", role: "group", "aria-label": label }, tabs);
}

/**
 * Render a choice as a <select>. Each option's value is its index, since a choice's key may hold any character.
 * @param {Props<protocol.Choice>} props
 */
function Dropdown({ block: { name, label, value, choices, inserts }, pane }) {
  const chosenIndex = choices.findIndex(([key]) => key === value);
  const ref = useSyncedInput(pane, String(chosenIndex));
  const onChange = () => {
    const [key] = choices[Number(ref.current?.value)];
    if (inserts) insertChoice(/** @type {HTMLElement} */ (ref.current), key);
    else pane.sendControlUse(name, key);
  };
  const options = choices.map(([key, title], index) => h("option", { key, value: index }, title));
  return withLabel(label, "choice", h("select", { ref, onChange }, options));
}

/**
 * Render a choice of one among several, as tabs or as a drop-down list.
 * @param {Props<protocol.Choice>} props
 */
export function Choice(props) {
  return h(props.block.tabs ? Tabs : Dropdown, props);
}

/** @param {Props<protocol.Slider>} props */
export function Slider({ block, pane }) {
  const { label, value, low, high, step, shown: valueText } = block;
  const ref = useSyncedInput(pane, String(value));
  const onInput = () => pane.moveSlider(block, Number(ref.current?.value));
  const track = h("input", { ref, type: "range", min: low, max: high, step, "aria-valuetext": valueText, onInput });
  const term = h("span", { "data-term": "", tabIndex: 0 }, label);
  return withLabel(term, "slider", track, h("span", { className: "value" }, valueText));
}

/**
 * Render a text field. A `live` field reports each key. Any other reports its text on Enter, on leaving it, before the
 * user's next action, or with the button beside it.
 * @param {Props<protocol.TextField>} props
 */
export function TextField({ block, pane }) {
  const { name, label, look, lines, submits: buttonPressedByEnter, button: applyButtonLabel } = block;
  const holdsRefusedText = block.keeps_refused && pane.inputError?.control === name;
  // A text area holds only line feeds, so any other line ending would count as a difference.
  const value = block.value.replace(/\r\n?/g, "\n");
  const ref = useSyncedInput(pane, value, holdsRefusedText);

  /** @param {FormEvent<Input>} event */
  function onInput({ currentTarget: field }) {
    if (block.live) pane.sendControlUse(name, field.value, { continuous: true });
    else startTyping(field, (text) => pane.sendControlUse(name, text));
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown({ key }) {
    if (buttonPressedByEnter && key === "Enter") pane.sendControlUse(buttonPressedByEnter);
  }

  const attributes = {
    ref,
    onInput,
    onKeyDown,
    onFocus: noteFocusedField,
    maxLength: block.most,
    autoComplete: "off",
    spellCheck: false,
    "aria-invalid": holdsRefusedText,
  };
  if (lines > 1) return withLabel(label, "area", h("textarea", { ...attributes, rows: lines }));
  const labelledField = withLabel(label, `entry ${look}`, h("input", { ...attributes, type: "text" }));
  if (!applyButtonLabel) return labelledField;
  const applyText = () => pane.sendControlUse(name, ref.current?.value);
  return h(Fragment, null, labelledField, h("button", { onClick: applyText }, applyButtonLabel));
}
