// A board with a frame round some of its cells: `scene.marks`.
import { BoardView } from "./boardview.js";

export class MarkedView extends BoardView {
  paint() {
    super.paint();
    if (!this.wrapped) for (const cell of this.scene.marks ?? []) this.paintCursor({ cell });
  }
}
