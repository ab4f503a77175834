// The viewport of a game being played: tools for pointer and keyboard, and the view in 3-D.
import { tracePolygon } from "./cells.js";
import { _, clamp, h } from "./dom.js";
import { geometryOf } from "./geometry.js";
import { Ink, colour } from "./look.js";
import { strokeWith } from "./painter.js";
import { Pinch } from "./pinch.js";
import { ARROWS, Viewport } from "./viewport.js";
import { Wrapped } from "./wrapped.js";

const ROAMING = 0.3; // of the view, each way from its middle, before the camera follows

/**
 * `tool` says what a press on the board does; without one, dragging pans. It is one of:
 *   { use(place) }      once for each press
 *   { stroke(place) }   begins a stroke, and returns what to call with the places along it;
 *                       if it has `use` too, that is for the keyboard
 *   { swipe(dx, dy, place) }
 * A place is { cell, side }. A tool with `sided` works on sides, and shows which. The keys for
 * which its `takesKey(key)` is true are left to the game.
 */
export class BoardView extends Viewport {
  constructor() {
    super();
    Object.assign(this, { tool: null, chart: null, wrapped: null, cursor: null, onWrap() {} });
    this.settling = null; // a promise, while another board is on its way
    this.hover = null; // where the mouse is, as `offset` gives it
    this.pinch = new Pinch(this);
    const toggle = {
      title: _("See the board on its surface"),
      hidden: true,
      onclick: () => this.toggle3D(),
    };
    this.wrapButton = h("button.wrap", { "aria-pressed": "false", ...toggle }, "3D");
    this.buttons.prepend(this.wrapButton);
    this.canvas.addEventListener("blur", () => this.moveCursor(null));
    this.canvas.addEventListener("pointermove", (event) => (this.hover = this.offset(event)));
    this.canvas.addEventListener("pointerleave", () => (this.hover = null));
  }

  /** How the board lies on its surface, or null; and whether to show it so. */
  setChart(chart, wanted = this.wanted) {
    const same = JSON.stringify(chart) === JSON.stringify(this.chart);
    if (same && wanted === this.wanted) return;
    Object.assign(this, { chart, wanted });
    this.wrapped = chart && wanted ? new Wrapped(chart, () => this.redraw()) : null;
    this.wrapButton.hidden = !chart;
    this.wrapButton.setAttribute("aria-pressed", Boolean(this.wrapped));
    this.redraw();
  }

  toggle3D() {
    this.setChart(this.chart, !this.wanted);
    this.onWrap(this.wanted);
  }

  paint() {
    const pans = !this.tool || this.wrapped;
    this.canvas.style.cursor = pans ? "grab" : this.tool.swipe ? "" : "crosshair";
    if (this.wrapped) return this.wrapped.paint(this.canvas, this.scene);
    super.paint();
    if (this.scene.selection) this.paintSelection(this.scene.selection);
    const place = !this.tool?.swipe && this.cursorPlace();
    if (place) this.paintCursor(place);
  }

  /** A frame round the cells between two positions of the tiling. */
  paintSelection([left, top, right, bottom]) {
    const context = this.canvas.getContext("2d");
    const { width, height } = this.canvas;
    const { x, y, scale } = this.currentCamera();
    const pixels = scale * devicePixelRatio;
    const halfHeight = this.geometry.unitY / 2;
    // A canvas cannot draw far beyond its edges, and a frame on the plane can be any size.
    const corner = (position, outwards) => {
      const [pointX, pointY] = this.pointOf(position);
      return [
        clamp(width / 2 + (pointX + outwards / 2 - x) * pixels, -9, width + 9),
        clamp(height / 2 + (pointY + outwards * halfHeight - y) * pixels, -9, height + 9),
      ];
    };
    const [[fromX, fromY], [toX, toY]] = [corner([left, top], -1), corner([right, bottom], 1)];
    context.beginPath();
    context.rect(fromX, fromY, toX - fromX, toY - fromY);
    context.fillStyle = `${colour(Ink.PATH)}33`;
    context.fill();
    strokeWith(context, Ink.PATH, 2 * devicePixelRatio);
  }

  /** Where the camera has a position of the tiling. */
  pointOf(position) {
    return position.map((along, axis) => along * this.scene.board.unit[axis]);
  }

  paintCursor({ cell, side }) {
    const [context, geometry, view] = [this.canvas.getContext("2d"), this.geometry, this.view()];
    const [x, y] = geometry.position(cell);
    context.beginPath();
    tracePolygon(context, geometry, view, x, y);
    strokeWith(context, Ink.CURRENT, 2 * view.density);
    if (!this.tool?.sided) return;
    const corners = geometry.corners[geometry.kind(x, y)];
    context.beginPath();
    for (const [dx, dy] of [corners[side], corners[(side + 1) % corners.length]]) {
      context.lineTo(view.x(x * geometry.unitX + dx), view.y(y * geometry.unitY + dy));
    }
    strokeWith(context, Ink.CURRENT, 7 * view.density);
  }

  get geometry() {
    return geometryOf(this.scene.board);
  }

  zoom(factor, hold) {
    if (this.wrapped) this.wrapped.move(0, 0, Math.sqrt(factor));
    else super.zoom(factor, hold);
  }

  pan(dx, dy) {
    if (this.wrapped) this.wrapped.move(dx / 160, dy / 160);
    else super.pan(dx, dy);
  }

  fit() {
    this.wrapped?.reset();
    super.fit();
  }

  /** The place at a point given in CSS pixels from the middle of the canvas, or null. */
  placeAt([offsetX, offsetY]) {
    const view = this.view();
    const point = view.point(
      view.width / 2 + offsetX * view.density,
      view.height / 2 + offsetY * view.density,
    );
    const cell = this.geometry.cellUnder(...point);
    return cell < 0 ? null : { cell, ...this.geometry.nearestSide(cell, ...point) };
  }

  /** The place under the keyboard's cursor or the mouse; or else the middle of the view. */
  aim() {
    const hovered = this.hover && this.placeAt(this.hover);
    return this.cursorPlace() ?? hovered ?? this.placeAt([0, 0]) ?? { cell: 0 };
  }

  /** Move the camera to a cell that is near the edge of the view, or beyond it. */
  keepInView(cell) {
    if (!this.camera || this.wrapped) return;
    const { x, y, scale } = this.camera;
    const [pointX, pointY] = this.toWorld(this.geometry.centre(cell));
    const beyond = (apart, side) => apart - clamp(apart, -side * ROAMING, side * ROAMING);
    const { clientWidth, clientHeight } = this.canvas;
    this.pan(beyond((x - pointX) * scale, clientWidth), beyond((y - pointY) * scale, clientHeight));
  }

  /** Taking the focus applies a field that was being typed in, which may bring another board. */
  beginDrag(press) {
    this.canvas.focus({ preventScroll: true });
    const begin = () => this.beginWhenSettled(press);
    return press.pointerType === "touch" ? this.pinch.unlessPinched(press, begin) : begin();
  }

  beginWhenSettled(press) {
    if (!this.settling) return this.beginTool(press);
    const waiting = [];
    let drag = (event) => waiting.push(event);
    this.settling.then(() => {
      drag = this.beginTool(press) ?? (() => {});
      waiting.forEach(drag);
    });
    return (event) => drag(event);
  }

  beginTool(press) {
    const { tool } = this;
    if (!tool || this.wrapped || press.button || press.shiftKey) return super.beginDrag(press);
    this.moveCursor(null);
    const place = this.placeAt(this.offset(press));
    if (tool.swipe) return this.beginSwipe(press, place);
    if (place && tool.stroke) return this.beginStroke(press, place);
    if (place) this.useTool(place);
    return null;
  }

  useTool(place) {
    if (this.tool.use) this.tool.use(place);
    else this.tool.stroke(place)([place]);
  }

  beginSwipe(press, place) {
    return ({ type, clientX, clientY }) => {
      if (type === "pointerup")
        this.tool.swipe(clientX - press.clientX, clientY - press.clientY, place);
    };
  }

  /** A quick hand skips cells between two events, so the way between them is filled in. */
  beginStroke(press, first) {
    const extend = this.tool.stroke(first);
    let [from, latest] = [this.offset(press), first];
    extend([first]);
    return (event) => {
      const [to, places] = [this.offset(event), []];
      const spacing = Math.max(1, this.view().apparent / 4);
      const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / spacing);
      for (let step = 1; step <= steps; step++) {
        const place = this.placeAt(
          from.map((start, axis) => start + ((to[axis] - start) * step) / steps),
        );
        // Sides count only near their middles, or a stroke along a wall would catch its neighbours.
        if (!place || (this.tool.sided && place.fromSide > 0.22)) continue;
        if (place.cell !== latest.cell || (this.tool.sided && place.side !== latest.side)) {
          places.push((latest = place));
        }
      }
      from = to;
      if (places.length) extend(places);
    };
  }

  /** The keyboard's cursor is a point, so that it stays put when a window of the plane moves. */
  moveCursor(cursor) {
    if (cursor === this.cursor) return;
    this.cursor = cursor;
    this.redraw();
  }

  cursorPlace() {
    if (!this.cursor) return null;
    const { x, y, scale } = this.currentCamera();
    const place = this.placeAt([(this.cursor.x - x) * scale, (this.cursor.y - y) * scale]);
    return place && { cell: place.cell, side: this.cursor.side % this.geometry.sides[0].length };
  }

  stepCursor([dx, dy]) {
    const { geometry, cursor } = this;
    const here = this.cursorPlace() ?? this.placeAt([0, 0]) ?? { cell: 0 };
    const [x, y] = geometry.position(here.cell);
    // Up or down from a hex there are two cells; alternate, to stay in a column.
    const swerve = geometry.cells === "hex" && dy ? (y & 1 ? -1 : 1) : 0;
    const beyond = cursor ? geometry.cellAt(x + dx * geometry.pitch + swerve, y + dy) : -1;
    const [pointX, pointY] = this.toWorld(geometry.centre(beyond < 0 ? here.cell : beyond));
    this.moveCursor({ x: pointX, y: pointY, side: cursor?.side ?? 0 });
    const camera = this.currentCamera();
    const beyondX = Math.abs(pointX - camera.x) * camera.scale > this.canvas.clientWidth / 2;
    const beyondY = Math.abs(pointY - camera.y) * camera.scale > this.canvas.clientHeight / 2;
    if (beyondX || beyondY)
      this.pan((camera.x - pointX) * camera.scale, (camera.y - pointY) * camera.scale);
  }

  /** From a point of the scene's board to where the camera has it. */
  toWorld(point) {
    return point;
  }

  pressKey(event) {
    const { key } = event;
    if (super.pressKey(event)) return true;
    if (this.tool?.swipe || this.tool?.takesKey?.(key)) return false; // they are the game's
    const [pointing, place] = [this.tool && !this.wrapped, this.cursorPlace()];
    if (key in ARROWS && pointing) this.stepCursor(ARROWS[key]);
    else if (key in ARROWS && !this.element.closest(".player"))
      this.pan(...ARROWS[key].map((step) => -40 * step));
    else if (key === "Enter" && pointing && place) this.useTool(place);
    else if (key.toLowerCase() === "r" && place && this.tool?.sided)
      this.moveCursor({ ...this.cursor, side: place.side + 1 });
    else return false;
    return true;
  }
}
