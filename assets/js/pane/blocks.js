// @ts-check
// Renders a pane's blocks with React. A block is one piece of content that Python has sent, such as a paragraph, a
// table or a slider (explorer/scene/protocol/blocks.py). Each kind of block has a component here or in a module nearby.
// React matches new blocks with the old ones by their keys, so the focus and open folds outlast an edit.

/** @import { ReactNode } from "react" */
/** @import * as protocol from "../transport/protocol" */
/** @import { Props } from "./controls.js" */
/** @import { AnyBlock } from "./find-controls.js" */
/** @import { ViewPane } from "./view-pane.js" */
import { openViewName } from "../state/layout.js";
import { config } from "../state/store.js";
import { Chart } from "./chart.js";
import { Button, Choice, Slider, Switch, TextField } from "./controls.js";
import { DrawingPad } from "./drawing-pad.js";
import { Figure3D } from "./figure-3d.js";
import { findControls } from "./find-controls.js";
import { renderDerivationLine, renderOutline, renderStepTitle } from "./lesson-blocks.js";

const { createElement: h, Fragment, useSyncExternalStore } = window.React;

/**
 * Give each block a React key that stays the same when a note comes or goes above it. The key is made of the block's
 * kind, its label or first control, and a count of the blocks so far that share those two.
 * @param {AnyBlock[]} blocks
 */
function withKeys(blocks) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return blocks.map((block) => {
    const label = block.kind === "table" ? block.label : findControls(block)[0]?.name;
    const identity = `${block.kind} ${label}`;
    const count = (counts.get(identity) ?? 0) + 1;
    counts.set(identity, count);
    return { block, key: `${identity} ${count}` };
  });
}

/**
 * Render a block with the component for its kind. Plain text stays as it is.
 * @param {AnyBlock | string} block
 * @param {ViewPane} pane
 * @param {string} [key]
 * @returns {ReactNode}
 */
function renderBlock(block, pane, key) {
  if (typeof block === "string") return block;
  const component = /** @type {any} */ (COMPONENTS[block.kind]);
  return h(component, { block, pane, key });
}

/**
 * Render a list of blocks, each with its key.
 * @param {AnyBlock[]} blocks
 * @param {ViewPane} pane the pane that handles their controls
 */
export function renderBlocks(blocks, pane) {
  return withKeys(blocks).map(({ block, key }) => renderBlock(block, pane, key));
}

/**
 * Render a table's row. A row that stands for a point highlights it under the pointer, and selects it on a click.
 * @param {protocol.TableRow} row
 * @param {number} index
 * @param {ViewPane} pane
 */
function renderTableRow({ cells, point, selected }, index, pane) {
  const pointLink = point === null ? {} : { "data-point": point, "data-action": "select", "data-value": point };
  const renderedCells = cells.map((cell, column) => h("td", { key: column }, renderBlock(cell, pane)));
  return h("tr", { key: point ?? index, className: selected ? "selected" : undefined, ...pointLink }, renderedCells);
}

/** @param {Props<protocol.Table>} props */
function Table({ block, pane }) {
  const [sortedColumn, sortDirection] = block.sorted_by ?? [];
  const headers = block.headers.map((header, column) => {
    const ariaSort = column === sortedColumn ? sortDirection : undefined;
    return h("th", { key: column, scope: "col", "aria-sort": ariaSort }, renderBlock(header, pane));
  });
  const rows = block.rows.map((row, index) => renderTableRow(row, index, pane));
  const table = h("table", null, h("thead", null, h("tr", null, headers)), h("tbody", null, rows));
  const attributes = { className: "table", tabIndex: 0, role: "region", "aria-label": block.label };
  return h("div", { ...attributes, "data-figure": block.is_figure ? "" : undefined }, table);
}

/**
 * Render strings with some of their letters highlighted, one under another or on one line.
 * @param {Props<protocol.HighlightedStrings>} props
 */
function Letters({ block }) {
  const separator = block.stacked ? h("br") : " · ";
  const strings = block.strings.map(([text, highlightedPositions], index) => {
    const letters = [...text].map((letter, position) =>
      highlightedPositions.includes(position) ? h("mark", { key: position }, letter) : letter,
    );
    return h(Fragment, { key: index }, index > 0 ? separator : null, h("span", { className: "letters" }, letters));
  });
  return h("div", null, strings);
}

/**
 * Render a view's main figure. It has `data-figure` unless the view's real subject is the plane.
 * @param {Props<protocol.MainFigure>} props
 */
function MainFigure({ block, pane }) {
  const planeLeads = config.views[openViewName() ?? ""]?.lead === "plane";
  const attributes = { className: `figure ${block.look}`, "data-figure": planeLeads ? undefined : "" };
  return h("div", attributes, renderBlocks(block.items, pane));
}

/** @param {Props<protocol.Row>} props */
function Row({ block, pane }) {
  const attributes = { className: `row ${block.look}`, "data-figure": block.is_figure ? "" : undefined };
  return h("div", attributes, renderBlocks(block.items, pane));
}

/** @param {Props<protocol.FoldedSection>} props */
function Fold({ block, pane }) {
  // A fold at the lower edge of its pane would otherwise open out of sight.
  /** @param {{currentTarget: HTMLDetailsElement}} event */
  const onToggle = ({ currentTarget: fold }) => {
    if (fold.open) fold.scrollIntoView({ block: "nearest" });
  };
  const summary = h("summary", null, block.title);
  return h("details", { className: "fold", onToggle }, summary, renderBlocks(block.items, pane));
}

/**
 * Render text with formulas. Python has made the HTML, and has escaped whatever a user wrote: see
 * explorer/ui/typesetting/.
 * @param {Props<protocol.Prose>} props
 */
function Prose({ block }) {
  return h("div", { className: "prose", dangerouslySetInnerHTML: { __html: block.html } });
}

/**
 * Render a picture with its caption. One that stands for a point highlights it under the pointer.
 * @param {Props<protocol.Picture>} props
 */
function Picture({ block: { image, caption, point } }) {
  const parts = [h("img", { src: image, alt: "" }), h("figcaption", null, caption)];
  return h("figure", { className: "picture", "data-point": point }, ...parts);
}

/** @param {Props<protocol.Progress>} props */
function Progress({ block }) {
  return h("label", { className: "progress" }, block.text, h("progress", { value: block.done, max: block.total }));
}

/**
 * Render a list of names and their values.
 * @param {Props<protocol.FactList>} props
 */
function Facts({ block, pane }) {
  const pairs = block.pairs.map(([name, value], index) =>
    h("div", { key: index }, h("dt", { "data-term": "", tabIndex: 0 }, name), h("dd", null, renderBlock(value, pane))),
  );
  return h("dl", { className: "facts" }, pairs);
}

/**
 * The component for each kind of block. A block's `look` holds CSS classes.
 * @type {{ [Kind in AnyBlock["kind"]]: (props: Props<Extract<AnyBlock, { kind: Kind }>>) => ReactNode }}
 */
const COMPONENTS = {
  button: Button,
  switch: Switch,
  choice: Choice,
  slider: Slider,
  field: TextField,
  "drawing-pad": DrawingPad,
  picture: Picture,
  chart: Chart,
  "chart-3d": Figure3D,
  lift: Figure3D,
  "main-figure": MainFigure,
  fold: Fold,
  table: Table,
  letters: Letters,
  prose: Prose,
  progress: Progress,
  facts: Facts,
  heading: ({ block }) => h("h3", null, block.text),
  note: ({ block }) => h("p", { className: `note ${block.look}` }, block.text),
  preview: ({ block }) => h("img", { className: "preview", src: block.image, alt: block.description }),
  row: Row,
  "step-title": ({ block }) => renderStepTitle(block),
  derived: ({ block, pane }) => renderDerivationLine(block, (prose) => renderBlock(prose, pane)),
  outline: ({ block, pane }) => renderOutline(block, renderBlocks(block.items, pane)),
};

/**
 * Render the pane's input error if it belongs to a control in this block.
 * @param {AnyBlock} block
 * @param {ViewPane} pane
 */
function renderInputError(block, { inputError }) {
  if (!inputError) return null;
  const holdsControl = findControls(block).some(({ name }) => name === inputError.control);
  return holdsControl ? h("p", { className: "note problem", role: "alert" }, inputError.message) : null;
}

/**
 * Render all of a pane's columns, and again whenever it has new blocks.
 * @param {{ pane: ViewPane }} props
 */
export function Columns({ pane }) {
  const columns = useSyncExternalStore(pane.store.subscribe, () => pane.columns);
  // With this count in the keys, no control of one view is reused as a control of the next.
  const { resetCount } = pane.store.state;
  return columns.map((blocks, index) => {
    const children = withKeys(blocks).map(({ block, key }) =>
      h("div", { key, className: "block" }, renderBlock(block, pane), renderInputError(block, pane)),
    );
    return h("div", { key: `${resetCount} ${index}`, className: "column" }, children);
  });
}
