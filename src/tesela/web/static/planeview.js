// A view that can also roam the unbounded plane, of which the server sends only a window.
// `scene.window` places that window: its board's point p lies at [x, y] + size * p.
import { BoardView } from "./boardview.js";

const NEAREST = 14; // CSS pixels per cell, at most, when the whole pattern is shown

export class PlaneView extends BoardView {
  /** What the server needs to choose a window. Without a camera, it follows the pattern. */
  sight() {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth) this.room = { width: clientWidth, height: clientHeight };
    return { ...this.room, ...this.camera, nearest: NEAREST };
  }

  currentCamera() {
    return this.camera ?? this.scene.window?.camera ?? super.currentCamera();
  }

  view() {
    if (!this.scene.window) return super.view();
    const [camera, { x, y, size }] = [this.currentCamera(), this.scene.window];
    return super.view({
      x: (camera.x - x) / size,
      y: (camera.y - y) / size,
      scale: camera.scale * size,
    });
  }

  toWorld([pointX, pointY]) {
    const { x, y, size } = this.scene.window ?? { x: 0, y: 0, size: 1 };
    return [x + pointX * size, y + pointY * size];
  }

  smallestScale() {
    return this.scene.window ? 2 ** -900 : super.smallestScale();
  }

  moved() {
    super.moved();
    if (this.scene?.window) this.onMove();
  }
}
