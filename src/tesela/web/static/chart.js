// The population against the generation, for the latest stretch of a run.
import { _, h } from "./dom.js";
import { Ink, colour } from "./look.js";
import { strokeWith } from "./painter.js";
import { blank } from "./viewport.js";

const MOST_POINTS = 600; // so a run of any length takes the same memory

export class Chart {
  constructor() {
    this.points = [];
    this.canvas = h("canvas.chart", { role: "img", "aria-label": _("Population over time") });
    this.canvas.addEventListener("repaint", () => this.paint());
    new ResizeObserver(() => this.paint()).observe(this.canvas);
  }

  /** A point replaces those at its generation and later: the run was edited, or began again. */
  add(generation, population) {
    while (this.points.at(-1)?.[0] >= generation) this.points.pop();
    this.points.push([generation, population]);
    if (this.points.length > MOST_POINTS) this.points.shift();
    this.timer ??= setTimeout(() => this.paint(), 100);
  }

  clear() {
    this.points = [];
  }

  paint() {
    this.timer = null;
    const context = blank(this.canvas);
    if (!this.points.length) return;
    const { width, height } = this.canvas;
    const [first, start] = this.points[0];
    const points = this.points.length > 1 ? this.points : [this.points[0], [first + 1, start]];
    const last = points.at(-1)[0];
    const most = Math.max(1, ...points.map(([, population]) => population));
    context.beginPath();
    for (const [generation, population] of points) {
      context.lineTo(
        ((generation - first) / (last - first)) * width,
        height * (0.98 - (0.86 * population) / most),
      );
    }
    strokeWith(context, Ink.LIVE, 1.5 * devicePixelRatio);
    context.lineTo(width, height);
    context.lineTo(0, height);
    context.fillStyle = `${colour(Ink.LIVE)}22`;
    context.fill();
  }
}
