// Fills a board's cells with their inks, in whichever way is quickest for their shape and size.
import { Ink, colour, palette } from "./look.js";

const BLENDS = 8; // steps from a cell's ink to the line round it
const SMALLEST_RULED = 5; // CSS pixels; smaller cells get no line round them
const SMALLEST_TRACED = 20;

export class CellPainter {
  constructor() {
    this.buffer = document.createElement("canvas").getContext("2d");
  }

  /** `scene.grid` rules even a maze, for whoever is drawing on it. */
  paint(context, scene, geometry, view) {
    const hasGrid = scene.grid || (scene.style !== "solid" && !scene.walls);
    const ruled = hasGrid && view.apparent >= SMALLEST_RULED;
    const rule = ruled ? (scene.style === "outline" ? Ink.EDGE : Ink.GRID) : null;
    const masked = ruled && scene.inks.includes(Ink.ABSENT);
    if (geometry.cells === "square" && !masked) this.squares(context, scene, geometry, view, rule);
    else if (view.apparent < SMALLEST_TRACED) this.lookedUp(context, scene, geometry, view, rule);
    else traceCells(context, scene, geometry, view, rule);
  }

  /** A pixel per cell, stretched. */
  squares(context, scene, geometry, view, rule) {
    const [cols, rows] = [geometry.lengths[0], geometry.rows];
    const [pixels, colours, inks] = [this.pixels(cols, rows), blendedColours(null), scene.inks];
    for (let cell = 0; cell < inks.length; cell++) pixels[cell] = colours[inks[cell] * BLENDS];
    this.buffer.putImageData(this.image, 0, 0);
    context.imageSmoothingEnabled = view.scale < 1;
    const [left, top] = [view.x(-0.5), view.y(-0.5)];
    context.drawImage(this.buffer.canvas, left, top, cols * view.scale, rows * view.scale);
    if (rule === null) return;
    const thickness = Math.max(1, Math.floor(view.density));
    const [fromX, fromY] = [Math.max(0, left), Math.max(0, top)];
    const toX = Math.min(view.width, view.x(cols - 0.5));
    const toY = Math.min(view.height, view.y(rows - 0.5));
    const first = (start) => (start < 0 ? start % view.scale : start);
    context.fillStyle = colour(rule);
    for (let x = first(left); x < toX; x += view.scale) {
      context.fillRect(Math.round(x), fromY, thickness, toY - fromY);
    }
    for (let y = first(top); y < toY; y += view.scale) {
      context.fillRect(fromX, Math.round(y), toX - fromX, thickness);
    }
  }

  /** Each pixel remembers its cell, so a frame costs the same however many cells it has. */
  lookedUp(context, scene, geometry, view, rule) {
    const key = JSON.stringify([view, rule]);
    const pixels = this.pixels(view.width, view.height);
    if (key !== this.key || geometry !== this.geometry) {
      Object.assign(this, { key, geometry, owners: pixelOwners(geometry, view, rule !== null) });
    }
    const colours = blendedColours(rule);
    lookUp(pixels, this.owners, scene.inks, colours);
    context.putImageData(this.image, 0, 0); // the cells are the first thing on the canvas
  }

  pixels(width, height) {
    if (this.image?.width !== width || this.image.height !== height) {
      Object.assign(this.buffer.canvas, { width, height });
      this.image = new ImageData(width, height);
    }
    return new Uint32Array(this.image.data.buffer);
  }
}

function lookUp(pixels, owners, inks, colours) {
  for (let pixel = 0; pixel < owners.length; pixel++) {
    const owner = owners[pixel];
    pixels[pixel] = owner < 0 ? 0 : colours[inks[owner >> 3] * BLENDS + (owner & 7)];
  }
}

/** For each pixel: its cell times BLENDS, plus how much of it the line covers; or -1. */
function pixelOwners(geometry, { width, height, scale, shiftX, shiftY, density }, ruled) {
  const owners = new Int32Array(width * height);
  const reach = ruled ? 0.5 + density * 0.4 : 0;
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const cell = geometry.cellUnder((x + 0.5 - shiftX) / scale, (y + 0.5 - shiftY) / scale);
      const covered = Math.min(1, Math.max(0, reach - geometry.margin * scale));
      owners[pixel] = cell < 0 ? -1 : cell * BLENDS + Math.round(covered * (BLENDS - 1));
    }
  }
  return owners;
}

/** Each ink's steps towards the ink `rule`, as pixels. A masked cell is transparent. */
function blendedColours(rule) {
  const { rgb } = palette();
  const bytes = new Uint8ClampedArray(rgb.length * BLENDS * 4);
  rgb.forEach((own, ink) => {
    const towards = rgb[rule ?? ink];
    for (let step = 0; step < BLENDS && ink !== Ink.ABSENT; step++) {
      const at = (ink * BLENDS + step) * 4;
      for (let part = 0; part < 3; part++) {
        bytes[at + part] = own[part] + ((towards[part] - own[part]) * step) / (BLENDS - 1);
      }
      bytes[at + 3] = 255;
    }
  });
  return new Uint32Array(bytes.buffer);
}

function traceCells(context, scene, geometry, view, rule) {
  const paths = new Map();
  geometry.eachCellIn(view.box, (cell, x, y) => {
    const ink = scene.inks[cell];
    if (ink === Ink.ABSENT) return;
    if (!paths.has(ink)) paths.set(ink, new Path2D());
    tracePolygon(paths.get(ink), geometry, view, x, y);
  });
  for (const [ink, path] of paths) {
    context.fillStyle = colour(ink);
    context.fill(path);
  }
  context.lineWidth = rule === null ? 0.6 : view.density;
  for (const [ink, path] of paths) {
    context.strokeStyle = colour(rule ?? ink); // or the paper shows as a hairline between inks
    context.stroke(path);
  }
}

export function tracePolygon(path, geometry, view, x, y) {
  const corners = geometry.corners[geometry.kind(x, y)];
  // It ends where it began, since closePath takes longer the longer the path already is.
  for (let index = 0; index <= corners.length; index++) {
    const [dx, dy] = corners[index % corners.length];
    const [atX, atY] = [view.x(x * geometry.unitX + dx), view.y(y * geometry.unitY + dy)];
    if (index) path.lineTo(atX, atY);
    else path.moveTo(atX, atY);
  }
}
