// Two fingers zoom and pan a view, whatever its tool.

const TREMOR = 8; // CSS pixels that a finger moves before it counts as dragging

export class Pinch {
  constructor(view) {
    this.view = view;
    this.fingers = new Map(); // where each is, by its pointer's id
    this.happened = false; // since the first of them came down
    const on = (type, listener) =>
      view.canvas.addEventListener(type, (event) => event.pointerType === "touch" && listener(event));
    on("pointerdown", (event) => this.add(event));
    on("pointermove", (event) => this.move(event));
    on("lostpointercapture", ({ pointerId }) => this.fingers.delete(pointerId));
  }

  add(event) {
    if (event.isPrimary) this.fingers.clear();
    this.fingers.set(event.pointerId, this.view.offset(event));
    this.happened = this.fingers.size > 1;
  }

  move(event) {
    const before = this.span();
    this.fingers.set(event.pointerId, this.view.offset(event));
    const after = this.span();
    if (!before || !after || !this.view.scene) return;
    this.view.pan(after.middle[0] - before.middle[0], after.middle[1] - before.middle[1]);
    this.view.zoom(after.length / before.length, after.middle);
  }

  /** The line between the fingers, if there are two. */
  span() {
    if (this.fingers.size !== 2) return null;
    const [[x, y], [otherX, otherY]] = this.fingers.values();
    const length = Math.max(1, Math.hypot(otherX - x, otherY - y));
    return { middle: [(x + otherX) / 2, (y + otherY) / 2], length };
  }

  /** A drag that `begin` starts only once the finger moves or lifts, since another may follow. */
  unlessPinched(press, begin) {
    let drag = null;
    return (event) => {
      const moved = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      const isUndecided = !drag && event.type === "pointermove" && moved < TREMOR;
      if (this.happened || isUndecided) return;
      drag ??= begin() ?? (() => {});
      drag(event);
    };
  }
}
