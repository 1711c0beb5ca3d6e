// What a slide must never do, as the browser sees it. tests/browser/slides.py runs this in the page.

/** The captions on the canvases that cover a point, a view's straight line or each other, or are cut off. */
async function captionFaults() {
  const { measureCaption } = await import("./assets/js/plane/marks.js");
  const [faults, pen] = [[], document.createElement("canvas").getContext("2d")];
  const { scene, magnification } = svmExplorer.state;
  for (const { frame, viewport: view, canvas } of svmExplorer.panels) {
    if (!frame || !canvas.checkVisibility()) continue;
    const captions = frame.layers.flatMap((layer) => layer.marks).filter((mark) => mark.offset);
    const viewMarks = frame.layers.find((layer) => layer.name === "view")?.marks ?? [];
    const boxes = captions.map((caption) => measureCaption(pen, view, caption));
    const { left, top, width, height } = view.plot;
    const lines = viewMarks.filter((mark) => mark.kind === "path" && mark.x.length === 2 && mark.width > 2);
    boxes.forEach((box, i) => {
      const fault = (what) => faults.push(`the caption ${captions[i].text} ${what}`);
      const holds = (x, y, across, down = across) =>
        Math.abs(x - box.x) < box.width / 2 + across && Math.abs(y - box.y) < box.height / 2 + down;
      const crosses = ({ x, y }) =>
        Array.from({ length: 300 }, (_, n) => n / 299).some((t) =>
          holds(view.px(x[0] + t * (x[1] - x[0])), view.py(y[0] + t * (y[1] - y[0])), -2),
        );
      if (scene.points.x.some((x, n) => holds(view.px(x), view.py(scene.points.y[n]), 2 * magnification)))
        fault("covers a point");
      if (lines.some(crosses)) fault("covers a line");
      if (boxes.slice(0, i).some((other) => holds(other.x, other.y, other.width / 2 - 3, other.height / 2 - 3)))
        fault("covers another");
      const [across, down] = [Math.abs(box.x - left - width / 2), Math.abs(box.y - top - height / 2)];
      if (2 * across + box.width > width + 6 || 2 * down + box.height > height + 4) fault("is cut off");
    });
  }
  return faults;
}

export async function inspect() {
  const faults = await captionFaults(),
    shown = (node) => node.checkVisibility() && node.getBoundingClientRect().width > 1;
  const all = (selector) => [...document.querySelectorAll(selector)].filter(shown);
  const name = (node) => `${node.id || node.getAttribute("class") || node.tagName} ${node.textContent.slice(0, 30)}`;
  const page = document.documentElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("the page scrolls");
  for (const node of all("#app *:not(svg *, .plane *, input, select, .unseen, h1, .unlabelled > span, math *)")) {
    const overflows = node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
    if (overflows && getComputedStyle(node).overflow !== "visible") faults.push(`cut off: ${name(node)}`);
  }
  const parts = all(`#bar > *:not(h1), .step-title > *, #lesson :is(button, summary, input, output, .note),
        #lesson .prose:not(.line .prose), .line .math, .plane, .parameter, .formula, .head > *,
        #pane :is(.chart, .space, .control, .row > button), .message`);
  const boxes = parts.map((node) => node.getBoundingClientRect());
  boxes.forEach((a, i) => {
    const frame = (parts[i].closest("#lesson, #pane, [data-panel]") ?? page).getBoundingClientRect();
    if (a.left < frame.left - 1 || a.top < frame.top - 1 || a.right > frame.right + 1 || a.bottom > frame.bottom + 1)
      faults.push(`outside its frame: ${name(parts[i])}`);
    boxes.slice(0, i).forEach((b, j) => {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name(parts[i])} overlaps ${name(parts[j])}`);
    });
  });
  for (const chart of all("#pane .chart")) {
    const frame = chart.getBoundingClientRect();
    for (const text of [...chart.querySelectorAll("text")].filter((text) => text.textContent && shown(text))) {
      const box = text.getBoundingClientRect(),
        slack = 0.3 * Math.min(box.width, box.height);
      if (
        box.left < frame.left - slack ||
        box.right > frame.right + slack ||
        box.top < frame.top - slack ||
        box.bottom > frame.bottom + slack
      )
        faults.push(`cut off in a chart: ${text.textContent}`);
    }
  }
  for (const formula of all("#lesson .math")) {
    const pieces = [...formula.querySelectorAll("math")].map((piece) => piece.getBoundingClientRect());
    const width = pieces.reduce((sum, piece) => sum + piece.width, 0);
    if (formula.getBoundingClientRect().width < 0.97 * width) faults.push("a formula is squeezed");
  }
  if (all(".math-error").length) faults.push("a formula is broken");
  const text = document.querySelector("main").textContent;
  if (/[$@\\]|\{\{|\*\*/.test(text)) faults.push(`markup shows: ${text}`);
  if (all("#lesson .prose span").some((node) => getComputedStyle(node).visibility === "hidden"))
    faults.push("hidden words");
  for (const problem of all(".problem")) faults.push(problem.textContent);

  const words = document.querySelector("#lesson .column:nth-child(3)"),
    plain = words.cloneNode(true);
  for (const formula of plain.querySelectorAll(".math, output")) formula.remove();
  for (const part of plain.querySelectorAll("p, button")) part.append(" ");
  const figure = Math.max(
    ...all("#panels, .figure, .row[data-figure]").map((node) => node.offsetWidth * node.offsetHeight),
  );
  return {
    faults,
    words: (plain.textContent.match(/\S*\p{L}\S*/gu) ?? []).length,
    type: parseFloat(getComputedStyle(words).fontSize) / innerHeight,
    figure: figure / innerWidth / innerHeight,
  };
}
