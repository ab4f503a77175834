// A scene on the screen: its title, its board under a camera that zooms and pans, and its tree.
import { _, clamp, h, iconButton } from "./dom.js";
import { View } from "./geometry.js";
import { onThemeChange } from "./look.js";
import { Painter, paintSeams } from "./painter.js";
import { paintTree } from "./tree.js";

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const [LEGIBLE_CELL, LARGEST_CELL] = [20, 160]; // CSS pixels

onThemeChange(() => {
  for (const element of document.querySelectorAll(".viewport, canvas")) {
    element.dispatchEvent(new Event("repaint"));
  }
});

export class Viewport {
  constructor() {
    this.painter = new Painter();
    this.camera = null; // { x, y, scale }, once the reader has moved it; until then, all is in view
    this.focus = null; // or this box of the board, if cells would be too small to read
    this.canvas = h("canvas", { tabindex: 0, role: "img", "aria-label": _("The board") });
    this.treeCanvas = h("canvas", { role: "img", "aria-label": _("The tree") });
    this.treePane = h("div.pane.tree", { hidden: true }, this.treeCanvas);
    this.title = h("div.title");
    this.buttons = h(
      "div.camera",
      {},
      iconButton("minus", _("Zoom out"), () => this.zoom(1 / 2)),
      iconButton("plus", _("Zoom in"), () => this.zoom(2)),
      iconButton("fit", _("Show it all"), () => this.fit()),
    );
    this.pane = h("div.pane", {}, this.canvas);
    this.element = h(
      "figure.viewport",
      { onrepaint: () => this.redraw() },
      h("figcaption", {}, this.title, this.buttons),
      h("div.panes", {}, this.pane, this.treePane),
    );
    new ResizeObserver(() => this.moved()).observe(this.pane);
    this.listen();
  }

  show(scene) {
    this.scene = scene;
    if (this.title.textContent !== scene.title) this.title.textContent = scene.title;
    this.treePane.hidden = !scene.treeNodes;
    this.redraw();
  }

  /** Paint at the next refresh of the screen, however many times it is asked for until then. */
  redraw() {
    this.request ??= requestAnimationFrame(() => {
      this.request = null;
      if (!this.scene || !this.canvas.clientWidth) return;
      this.paint();
      if (this.scene.treeNodes) paintTree(blank(this.treeCanvas), this.scene, devicePixelRatio);
    });
  }

  paint() {
    const context = blank(this.canvas);
    const view = this.view();
    this.painter.paint(context, this.scene, view);
    paintSeams(context, this.scene.board, view);
  }

  /** The camera that shows a box whole. Squares get whole pixels, so that they stay crisp. */
  fitting([left, top, right, bottom]) {
    const { board, style } = this.scene;
    const margin = board.seams.length ? 48 : style === "tiles" ? 24 : 12;
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((side) =>
      Math.max(8, side - margin),
    );
    const largest = (style === "tiles" ? 124 : 64) * (board.cells === "triangle" ? 1.5 : 1);
    let scale = Math.min(width / (right - left), height / (bottom - top), largest);
    const pixels = Math.floor(scale * devicePixelRatio);
    if (board.cells === "square" && pixels >= 4) scale = pixels / devicePixelRatio;
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
  }

  currentCamera() {
    if (this.camera) return this.camera;
    const whole = this.fitting(this.scene.board.extent);
    return this.focus && whole.scale < LEGIBLE_CELL ? this.fitting(this.focus) : whole;
  }

  view({ x, y, scale } = this.currentCamera()) {
    const [{ width, height }, density] = [this.canvas, devicePixelRatio];
    const pixels = scale * density;
    const shift = (side, centre) => Math.round(side / 2 - (centre + 0.5) * pixels) + pixels / 2;
    return new View(pixels, shift(width, x), shift(height, y), width, height, density);
  }

  fit() {
    this.camera = this.focus = null;
    this.moved();
  }

  /** Zoom, holding still a point given in CSS pixels from the middle of the canvas. */
  zoom(factor, [holdX, holdY] = [0, 0]) {
    const { x, y, scale } = this.currentCamera();
    const wanted = clamp(scale * factor, this.smallestScale(), LARGEST_CELL);
    const slip = 1 / scale - 1 / wanted;
    this.camera = { x: x + holdX * slip, y: y + holdY * slip, scale: wanted };
    this.moved();
  }

  smallestScale() {
    return this.fitting(this.scene.board.extent).scale / 2;
  }

  pan(dx, dy) {
    const { x, y, scale } = this.currentCamera();
    this.camera = { x: x - dx / scale, y: y - dy / scale, scale };
    this.moved();
  }

  moved() {
    this.redraw();
  }

  /** Where an event happened, in CSS pixels from the middle of the canvas. */
  offset({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  }

  /** A press begins a drag: the function returned gets each later event, up to the release. */
  beginDrag(press) {
    let last = press;
    return (event) => {
      this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    };
  }

  /** Act on a key, and say whether it meant anything. */
  pressKey({ key, shiftKey }) {
    if (key === "+" || key === "=") this.zoom(2);
    else if (key === "-") this.zoom(1 / 2);
    else if (key === "0") this.fit();
    else if (shiftKey && key in ARROWS) this.pan(...ARROWS[key].map((step) => -60 * step));
    else return false;
    return true;
  }

  listen() {
    let drag = null;
    const on = (type, listener) =>
      this.canvas.addEventListener(type, (event) => this.scene && listener(event), {
        passive: false,
      });
    on("pointerdown", (event) => {
      if (!event.isPrimary) return;
      this.canvas.setPointerCapture(event.pointerId);
      drag = this.beginDrag(event);
    });
    on("pointermove", (event) => event.isPrimary && drag?.(event));
    on("pointerup", (event) => event.isPrimary && drag?.(event));
    on("lostpointercapture", () => (drag = null));
    // Otherwise a quick stroke starts an unseen fling in Chromium, and the next tap only stops it.
    on("touchmove", (event) => {
      if (getComputedStyle(this.canvas).touchAction === "none") event.preventDefault();
    });
    on("contextmenu", (event) => event.preventDefault());
    on("wheel", (event) => {
      event.preventDefault();
      this.zoom(2 ** -clamp(event.deltaY / 240, -0.5, 0.5), this.offset(event));
    });
    on("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && this.pressKey(event)) event.preventDefault();
    });
  }
}

/** Clear a canvas, and give it as many pixels as it covers on the screen. */
export function blank(canvas, density = devicePixelRatio) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(1, Math.round(side * density)),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, width, height);
  return context;
}
