// Where a board's cells are drawn, and which cell lies under a point. Lengths are in cell widths.
// A cell's position (x, y) on the tiling is as in geometry/tilings.py.

let latest = null;

/** The same object for as long as the board stays the same, so that work on it can be kept. */
export function geometryOf(board) {
  if (latest?.key !== board.key) latest = new Geometry(board);
  return latest;
}

class Geometry {
  constructor(board) {
    Object.assign(this, board);
    [this.unitX, this.unitY] = board.unit;
    this.rows = board.lengths.length;
    this.firsts = new Int32Array(this.rows + 1);
    board.lengths.forEach((length, row) => (this.firsts[row + 1] = this.firsts[row] + length));
    this.count = this.firsts[this.rows];
    // A triangle's position is halfway up it, which is not its centre.
    this.middles = board.corners.map((all) => all.reduce((sum, [, y]) => sum + y, 0) / all.length);
    this.margin = 0;
  }

  kind(x, y) {
    return this.corners.length > 1 ? (x + y) & 1 : 0;
  }

  position(cell) {
    const y = this.firsts.findLastIndex((first) => first <= cell);
    return [this.starts[y] + (cell - this.firsts[y]) * this.pitch, y];
  }

  centre(cell) {
    const [x, y] = this.position(cell);
    return [x * this.unitX, y * this.unitY + this.middles[this.kind(x, y)]];
  }

  /** The cell at a position of the tiling; -1 off the board. */
  cellAt(x, y) {
    if (y < 0 || y >= this.rows) return -1;
    const col = (x - this.starts[y]) >> (this.pitch - 1);
    return col >= 0 && col < this.lengths[y] ? this.firsts[y] + col : -1;
  }

  /** The cell under a point, or -1. It leaves in `margin` how far away that cell's border is. */
  cellUnder(pointX, pointY) {
    if (this.cells === "hex") return this.hexUnder(pointX, pointY);
    if (this.cells === "triangle") return this.triangleUnder(pointX, pointY);
    const x = Math.round(pointX);
    const y = Math.round(pointY);
    this.margin = 0.5 - Math.max(Math.abs(pointX - x), Math.abs(pointY - y));
    return this.cellAt(x, y);
  }

  /** The point lies between two rows of centres, and is in the nearest hex of one of them. */
  hexUnder(pointX, pointY) {
    const above = Math.floor(pointY / this.unitY);
    for (let y = above; ; y++) {
      const x = 2 * Math.round(pointX - (y & 1) / 2) + (y & 1);
      const across = Math.abs(pointX - x / 2);
      const down = Math.abs(pointY - y * this.unitY);
      this.margin = 0.5 - Math.max(across, across / 2 + down * this.unitY);
      if (this.margin >= 0 || y > above) return this.cellAt(x, y);
    }
  }

  /** Within a row, the point lies between two triangles' axes, on one side of a slanted line. */
  triangleUnder(pointX, pointY) {
    const y = Math.round(pointY / this.unitY);
    const left = Math.floor(pointX * 2);
    const down = pointY / this.unitY - y + 0.5;
    const fromApex = (left + y) & 1 ? 1 - down : down;
    const inside = fromApex - (pointX * 2 - left);
    const fromBase = inside >= 0 ? 1 - fromApex : fromApex;
    this.margin = Math.min(Math.abs(inside) / 2, fromBase) * this.unitY;
    return this.cellAt(inside >= 0 ? left : left + 1, y);
  }

  /** The side of a cell whose middle is nearest to a point, and how near. */
  nearestSide(cell, pointX, pointY) {
    const [x, y] = this.position(cell);
    const corners = this.corners[this.kind(x, y)];
    const distances = corners.map(([startX, startY], side) => {
      const [endX, endY] = corners[(side + 1) % corners.length];
      const middleX = x * this.unitX + (startX + endX) / 2;
      return Math.hypot(middleX - pointX, y * this.unitY + (startY + endY) / 2 - pointY);
    });
    const fromSide = Math.min(...distances);
    return { side: distances.indexOf(fromSide), fromSide };
  }

  /** Call visit(cell, x, y) for each cell that may touch a box. */
  eachCellIn([left, top, right, bottom], visit) {
    const lastRow = Math.min(this.rows - 1, Math.ceil(bottom / this.unitY) + 1);
    for (let y = Math.max(0, Math.floor(top / this.unitY) - 1); y <= lastRow; y++) {
      const [from, to] = [left - 1, right + 1].map((edge) =>
        Math.round((edge / this.unitX - this.starts[y]) / this.pitch),
      );
      for (let col = Math.max(0, from); col <= Math.min(this.lengths[y] - 1, to); col++) {
        visit(this.firsts[y] + col, this.starts[y] + col * this.pitch, y);
      }
    }
  }
}

/** From cell widths to a canvas's pixels. `density` is its pixels per CSS pixel. */
export class View {
  constructor(scale, shiftX, shiftY, width, height, density) {
    Object.assign(this, { scale, shiftX, shiftY, width, height, density });
  }

  x(pointX) {
    return pointX * this.scale + this.shiftX;
  }

  y(pointY) {
    return pointY * this.scale + this.shiftY;
  }

  point(pixelX, pixelY) {
    return [(pixelX - this.shiftX) / this.scale, (pixelY - this.shiftY) / this.scale];
  }

  get box() {
    return [...this.point(0, 0), ...this.point(this.width, this.height)];
  }

  /** The size of a cell as the eye sees it, in CSS pixels. */
  get apparent() {
    return this.scale / this.density;
  }
}
