// Between the plane's coordinates and a canvas's pixels.

const LIMIT = 1e100;

export class Viewport {
  /** `room` is the smallest plot among the panels: all then share one scale. */
  constructor(plot, room, { window, equal_axes }) {
    const spans = [window.x[1] - window.x[0], window.y[1] - window.y[0]];
    const common = Math.min(room.width / spans[0], room.height / spans[1]);
    [this.sx, this.sy] = equal_axes ? [common, common] : [plot.width / spans[0], plot.height / spans[1]];
    const around = ([low, high], half) => [Math.max((low + high) / 2 - half, -LIMIT), Math.min((low + high) / 2 + half, LIMIT)];
    this.plot = plot;
    this.window = { x: around(window.x, plot.width / this.sx / 2), y: around(window.y, plot.height / this.sy / 2) };
  }

  px(x) {
    return this.plot.left + (x - this.window.x[0]) * this.sx;
  }

  py(y) {
    return this.plot.top + (this.window.y[1] - y) * this.sy;
  }

  /** The position under a pixel, with no more digits than a pixel can mean. */
  at(px, py) {
    const tidy = (value, scale) => {
      const digits = Math.ceil(Math.log10(scale * 5));
      return digits >= 0 && digits <= 100 ? Number(value.toFixed(digits)) : value;
    };
    const { left, top } = this.plot;
    return [tidy(this.window.x[0] + (px - left) / this.sx, this.sx), tidy(this.window.y[1] - (py - top) / this.sy, this.sy)];
  }

  clamp(px, py) {
    const { left, top, width, height } = this.plot;
    return [Math.min(Math.max(px, left), left + width), Math.min(Math.max(py, top), top + height)];
  }
}
