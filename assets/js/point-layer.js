// The canvas with the axes and the points. During a drag few points change their look, so only the patches
// around those are painted again.

import { paintNames, paintTicks } from "./axes.js";
import { blank, clipTo } from "./drawing.js";
import { FAINT_RING, palette, spritesOf, TEST } from "./markers.js";
import { same, state } from "./store.js";

const MOST_PATCHES = 40;

function markerRadius(count, plot, bump) {
  const room = Math.sqrt((plot.width * plot.height) / Math.max(count, 1));
  const radius = Math.min(Math.max(room / 9, 2), 5.5) * (state.presenting ? 1.3 : 1);
  // Markers give way to narrow islands, which they would otherwise cover.
  return Math.round(2 * Math.min(radius, Math.max(0.7 * (bump ?? Infinity), 2.5))) / 2;
}

export class PointLayer {
  constructor(canvas) {
    this.canvas = canvas;
  }

  /** Returns the counts drawn, and the sprite of a dragged point, which is left to an element of its own. */
  paint(view, size, frame, { narrow, concealed }) {
    const { points, test, axes, selected } = state.scene;
    const radius = markerRadius(points.x.length, view.plot, frame?.bump);
    const spriteOf = spritesOf(radius);
    const dragged = state.gesture?.point;
    // Roles go by index, so they hold as long as no point before has been removed.
    const roles = frame?.roles && !concealed && frame.count <= points.x.length ? frame.roles : [];
    const sprites = points.label.map((sign, i) => spriteOf(sign, (roles[i] ?? 0) | (narrow ? FAINT_RING : 0)));
    const drawn = { points: sprites.length, support: roles.reduce((count, role) => count + ((role & 3) % 3 > 0), 0), held: sprites[dragged] };
    if (drawn.held) sprites[dragged] = null;

    const placed = drawn.held ? state.gesture : points;
    const look = [placed, test, axes, selected, radius, ...view.window.x, ...view.window.y, ...size, state.theme, state.presenting, devicePixelRatio];
    const changed = same(look, this.look) ? sprites.flatMap((sprite, i) => (sprite === this.sprites[i] ? [] : [i])) : null;
    Object.assign(this, { look, sprites });
    if (!changed || changed.length > MOST_PATCHES) {
      const pen = blank(this.canvas, size);
      paintTicks(pen, view);
      this.paintWithin(pen, view, view.plot, radius);
      return drawn;
    }
    const reach = Math.ceil(2.5 * radius + 2);
    for (const i of changed) {
      const snap = (pixel) => Math.round(pixel * devicePixelRatio) / devicePixelRatio;
      const patch = { left: snap(view.px(points.x[i]) - reach), top: snap(view.py(points.y[i]) - reach), width: snap(2 * reach), height: snap(2 * reach) };
      this.paintWithin(this.canvas.getContext("2d"), view, patch, radius);
    }
    return drawn;
  }

  paintWithin(pen, view, patch, radius) {
    const { points, test, axes, selected } = state.scene;
    const reach = 2.5 * radius + 2;
    const stamp = (set, i, sprite) => {
      const [x, y] = [view.px(set.x[i]), view.py(set.y[i])];
      if (!sprite || x < patch.left - reach || x > patch.left + patch.width + reach || y < patch.top - reach || y > patch.top + patch.height + reach) return;
      pen.drawImage(sprite, Math.round(x * devicePixelRatio) - sprite.width / 2, Math.round(y * devicePixelRatio) - sprite.width / 2);
    };
    pen.save();
    clipTo(pen, view.plot);
    clipTo(pen, patch);
    pen.clearRect(patch.left, patch.top, patch.width, patch.height);
    const nearNames = patch.left < view.plot.left + 60 || patch.top + patch.height > view.plot.top + view.plot.height - 30;
    if (nearNames) paintNames(pen, view, axes);
    Object.assign(pen, { strokeStyle: palette().accent, lineWidth: 3 });
    for (const i of selected.filter((index) => this.sprites[index])) {
      pen.beginPath();
      pen.arc(view.px(points.x[i]), view.py(points.y[i]), 2.2 * radius + 4, 0, 2 * Math.PI);
      pen.stroke();
    }
    pen.resetTransform();
    const spriteOf = spritesOf(radius);
    test.label.forEach((sign, i) => stamp(test, i, spriteOf(sign, TEST)));
    this.sprites.forEach((sprite, i) => stamp(points, i, sprite));
    pen.restore();
  }
}
