// Paints a scene's board on a canvas, as render/drawing.py does for pictures.
import { CellPainter, tracePolygon } from "./cells.js";
import { geometryOf } from "./geometry.js";
import { Ink, colour, font, palette, withTint } from "./look.js";

export class Painter {
  constructor() {
    this.cells = new CellPainter();
  }

  /** `scene.sprites`, if there are any, are tiles on the move: { ink, label, x, y, size }. */
  paint(context, scene, view) {
    withTint(scene.tint, () => this.paintLayers(context, scene, view));
  }

  paintLayers(context, scene, view) {
    const geometry = geometryOf(scene.board);
    context.lineCap = context.lineJoin = "round";
    if (scene.style === "tiles") paintTiles(context, scene, geometry, view);
    else this.cells.paint(context, scene, geometry, view);
    if (scene.walls) paintWalls(context, scene.walls, geometry, view);
    else if (scene.style !== "tiles" && !scene.window) paintEdge(context, geometry, view);
    paintLines(context, scene, geometry, view);
    for (const [cell, text] of Object.entries(scene.labels)) {
      paintLabel(context, text, scene.inks[cell], geometry.centre(+cell), geometry, view);
    }
    for (const { ink, label, x, y, size, kind } of scene.sprites ?? []) {
      paintTile(context, ink, [x, y], kind, geometry, view, size);
      if (label) paintLabel(context, label, ink, [x, y], geometry, view, size);
    }
  }
}

function paintTiles(context, scene, geometry, view) {
  const eachTile = (visit) =>
    geometry.eachCellIn(
      view.box,
      (cell, x, y) => scene.inks[cell] !== Ink.ABSENT && visit(cell, x, y),
    );
  context.beginPath();
  eachTile((_cell, x, y) => tracePolygon(context, geometry, view, x, y));
  context.fillStyle = colour(Ink.TRAY);
  context.fill();
  strokeWith(context, Ink.TRAY, view.scale * (geometry.cells === "triangle" ? 0.06 : 0.09));
  eachTile((cell, x, y) =>
    paintTile(
      context,
      scene.inks[cell],
      geometry.centre(cell),
      geometry.kind(x, y),
      geometry,
      view,
    ),
  );
}

/** A cell with round corners, a little smaller than its place. */
function paintTile(context, ink, [x, y], kind, geometry, view, size = 1) {
  const reach = view.scale * size * 0.91;
  const corners = geometry.corners[kind].map(([dx, dy]) => [
    view.x(x) + dx * reach,
    view.y(y) + (dy - geometry.middles[kind]) * reach,
  ]);
  context.beginPath();
  context.moveTo(...corners[0].map((value, axis) => (value + corners.at(-1)[axis]) / 2));
  corners.forEach((corner, index) => {
    context.arcTo(
      ...corner,
      ...corners[(index + 1) % corners.length],
      reach * 0.02 * corners.length,
    );
  });
  context.fillStyle = colour(ink);
  context.fill();
}

function paintWalls(context, walls, geometry, view) {
  const square = geometry.cells === "square";
  const width = Math.max(1, Math.round(view.scale * (geometry.cells === "triangle" ? 0.07 : 0.11)));
  const snap = square ? (pixel) => Math.round(pixel) + (width % 2) / 2 : (pixel) => pixel;
  context.beginPath();
  geometry.eachCellIn(view.box, (cell, x, y) => {
    const kind = geometry.kind(x, y);
    const corners = geometry.corners[kind];
    const pixel = ([dx, dy]) => [
      snap(view.x(x * geometry.unitX + dx)),
      snap(view.y(y * geometry.unitY + dy)),
    ];
    geometry.sides[kind].forEach(([dx, dy], side) => {
      if (!((walls[cell] >> side) & 1)) return;
      const beyond = geometry.cellAt(x + dx, y + dy);
      if (beyond > cell && walls[beyond]) return; // both cells hold the wall between them
      context.moveTo(...pixel(corners[side]));
      context.lineTo(...pixel(corners[(side + 1) % corners.length]));
    });
  });
  context.lineCap = square || width < 3 ? "square" : "round";
  strokeWith(context, Ink.WALL, width);
  context.lineCap = "round";
}

function paintEdge(context, geometry, view) {
  context.beginPath();
  if (geometry.cells === "square") {
    const [left, top, right, bottom] = geometry.extent;
    const [x, y] = [Math.round(view.x(left)), Math.round(view.y(top))];
    context.rect(x + 0.5, y + 0.5, Math.round(view.x(right)) - x, Math.round(view.y(bottom)) - y);
  } else {
    traceSegments(context, geometry.edge, view);
  }
  strokeWith(context, Ink.EDGE, Math.max(1, Math.floor(view.density)));
}

function paintLines(context, { lines, segments }, geometry, view) {
  const width = Math.max(view.density, view.scale * (geometry.cells === "triangle" ? 0.16 : 0.28));
  let start = 0;
  for (const [ink, count] of lines) {
    context.beginPath();
    traceSegments(context, segments.subarray(start, (start += 4 * count)), view);
    strokeWith(context, ink, width);
  }
}

function traceSegments(context, ends, view) {
  for (let at = 0; at < ends.length; at += 4) {
    const joined = at && ends[at] === ends[at - 2] && ends[at + 1] === ends[at - 1];
    if (!joined) context.moveTo(view.x(ends[at]), view.y(ends[at + 1]));
    context.lineTo(view.x(ends[at + 2]), view.y(ends[at + 3]));
  }
}

export function strokeWith(context, ink, width) {
  context.strokeStyle = colour(ink);
  context.lineWidth = width;
  context.stroke();
}

function paintLabel(context, text, ink, [x, y], geometry, view, size = 1) {
  const room = view.scale * size * (geometry.cells === "triangle" ? 0.5 : 0.78);
  const height = room * Math.min(0.5, 1.3 / Math.max(1, text.length));
  if (height >= 5 * view.density) write(context, text, ink, view.x(x), view.y(y), height);
}

/** Centred text, in black or white: whichever reads better on this ink. */
export function write(context, text, ink, x, y, size) {
  Object.assign(context, { font: font(size), textAlign: "center", textBaseline: "alphabetic" });
  context.fillStyle = colour(palette().labelInks[ink]);
  context.fillText(text, x, y + size * 0.36);
}

/** An arrow beside each glued edge. The two arrows of a seam match in colour and in heads. */
export function paintSeams(context, board, view) {
  const unit = view.density;
  for (const { seam, tail, head, outward } of board.seams) {
    const [dx, dy] = [head[0] - tail[0], head[1] - tail[1]];
    const half = (Math.hypot(dx, dy) * view.scale) / 2 / unit - 3;
    context.save();
    context.translate(
      view.x(tail[0] + dx / 2) + outward[0] * 14 * unit,
      view.y(tail[1] + dy / 2) + outward[1] * 14 * unit,
    );
    context.rotate(Math.atan2(dy, dx));
    context.scale(unit, unit);
    context.beginPath();
    context.moveTo(-half, 0);
    context.lineTo(half, 0);
    strokeWith(context, Ink.SEAM + seam, 2);
    context.beginPath();
    for (let tip = -seam * 5; tip <= seam * 5; tip += 10) {
      context.moveTo(tip + 7, 0);
      context.lineTo(tip - 5, 6);
      context.lineTo(tip - 5, -6);
    }
    context.fillStyle = colour(Ink.SEAM + seam);
    context.fill();
    context.restore();
  }
}
