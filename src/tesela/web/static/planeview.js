// A view that can also roam the unbounded plane, of which web/plane.py sends only a window.
// Far from home a float cannot tell cells apart, so the camera is measured from `origin`: a
// position on the tiling, held exactly, which is moved along to stay near it.
import { BoardView } from "./boardview.js";

const FARTHEST_FROM_ORIGIN = 1e7; // CSS pixels

export class PlaneView extends BoardView {
  show(scene) {
    if (scene.window && !(this.camera && this.origin)) {
      this.origin = scene.window.camera.at.map(BigInt);
    }
    super.show(scene);
  }

  /** What the server needs to choose a window. Without a camera, it follows the pattern. */
  sight() {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth && clientHeight) this.room = { width: clientWidth, height: clientHeight };
    if (!this.camera || !this.scene?.window) return this.room;
    const [x, y] = this.positionOf(this.camera).map(String);
    return { ...this.room, x, y, scale: this.camera.scale };
  }

  positionOf({ x, y }) {
    const { unit } = this.scene.board;
    return [x, y].map((along, axis) => this.origin[axis] + BigInt(Math.round(along / unit[axis])));
  }

  pointOf(position) {
    if (!this.scene.window) return super.pointOf(position);
    const { unit } = this.scene.board;
    return position.map((digits, axis) => Number(BigInt(digits) - this.origin[axis]) * unit[axis]);
  }

  currentCamera() {
    const following = !this.camera && this.scene.window?.camera;
    if (!following) return super.currentCamera();
    const [x, y] = this.pointOf(following.at);
    return { x, y, scale: following.scale };
  }

  view() {
    if (!this.scene.window) return super.view();
    const [camera, { size }] = [this.currentCamera(), this.scene.window];
    const [x, y] = this.toWorld([0, 0]);
    return super.view({
      x: (camera.x - x) / size,
      y: (camera.y - y) / size,
      scale: camera.scale * size,
    });
  }

  /** A dot that stands for many cells is drawn in the middle of them. */
  toWorld(point) {
    if (!this.scene.window) return point;
    const [{ corner, size }, { unit }] = [this.scene.window, this.scene.board];
    return this.pointOf(corner).map(
      (start, axis) => start + point[axis] * size + ((size - 1) / 2) * unit[axis],
    );
  }

  smallestScale() {
    return this.scene.window ? 2 ** -900 : super.smallestScale();
  }

  moved() {
    super.moved();
    if (!this.scene?.window) return;
    const { x, y, scale } = this.currentCamera();
    if (this.camera && Math.hypot(x, y) * scale > FARTHEST_FROM_ORIGIN) {
      this.origin = this.positionOf(this.camera);
      Object.assign(this, { camera: { x: 0, y: 0, scale }, cursor: null });
    }
    this.onMove();
  }
}
