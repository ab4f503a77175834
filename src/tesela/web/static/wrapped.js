// A scene wrapped on its surface: painted flat, as ever, then laid on by web/wrapping.py's chart.
import { clamp } from "./dom.js";
import { View, geometryOf } from "./geometry.js";
import { Ink, palette, themeName, withTint } from "./look.js";
import { Painter } from "./painter.js";
import { Raster, meshOf } from "./raster.js";
import { SURFACES } from "./surfaces.js";
import { blank } from "./viewport.js";

const TEXELS = 700_000;
const PIXELS = { still: 1_200_000, turning: 200_000 };
const GLASS = { layers: 4, clearness: 0.62 };
// What the colours fade to where the surface turns away from the eye, and by how much.
const SHADOWS = { light: [[62, 100, 146], 0.85], dark: [[104, 148, 205], 0.75] };

export class Wrapped {
  /** `redraw` is called when it wants to be painted again. */
  constructor(chart, redraw) {
    Object.assign(this, { chart, redraw, painter: new Painter() });
    this.texture = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const { point } = SURFACES[chart.surface];
    const aspect = Math.hypot(...chart.along) / Math.hypot(...chart.across);
    this.mesh = meshOf((u, v) => point(u, v, aspect));
    this.reset();
  }

  reset() {
    const { turn, tip } = SURFACES[this.chart.surface];
    this.pose = { turn, tip, zoom: 1 };
  }

  /** While it moves it is drawn coarsely, and sharply again once it rests. */
  move(turn, tip, zoom = 1) {
    this.pose.turn += turn;
    this.pose.tip = clamp(this.pose.tip + tip, -Math.PI / 2, Math.PI / 2);
    this.pose.zoom = clamp(this.pose.zoom * zoom, 0.5, 4);
    clearTimeout(this.turning);
    this.turning = setTimeout(() => {
      this.turning = null;
      this.redraw();
    }, 180);
    this.redraw();
  }

  paint(canvas, scene) {
    const pixels = this.turning ? PIXELS.turning : PIXELS.still;
    const density = Math.min(2, Math.sqrt(pixels / canvas.clientWidth / canvas.clientHeight));
    const context = blank(canvas, density);
    const view = this.paintTexture(scene);
    // Part of a Klein bottle is inside the rest, so Life's is made of glass.
    const layers = this.chart.surface === "klein" && scene.style === "grid" ? GLASS.layers : 1;
    const size = [canvas.width, canvas.height, layers];
    if (String(size) !== this.size) {
      Object.assign(this, { size: String(size), raster: new Raster(...size), drawn: null });
      this.image = new ImageData(canvas.width, canvas.height);
    }
    if (JSON.stringify(this.pose) !== this.drawn) {
      this.drawn = JSON.stringify(this.pose);
      this.raster.draw(this.mesh, this.pose, locator(this.chart, geometryOf(scene.board), view));
    }
    const texels = this.texture.getImageData(0, 0, view.width, view.height).data;
    shade(this.raster, new Uint32Array(texels.buffer), new Uint32Array(this.image.data.buffer));
    context.putImageData(this.image, 0, 0);
  }

  paintTexture(scene) {
    const [left, top, right, bottom] = scene.board.extent;
    const scale = Math.max(1, Math.floor(Math.sqrt(TEXELS / (right - left) / (bottom - top))));
    const [width, height] = [right - left, bottom - top].map((side) => Math.ceil(side * scale) + 1);
    const { canvas } = this.texture;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.texture.clearRect(0, 0, width, height);
    const view = new View(
      scale,
      -left * scale,
      -top * scale,
      width,
      height,
      clamp(scale / 11, 1, 3),
    );
    this.painter.paint(this.texture, scene, view);
    this.texture.globalCompositeOperation = "destination-over"; // the ground goes behind the cells
    const ground = scene.style === "tiles" ? Ink.TRAY : Ink.EMPTY;
    this.texture.fillStyle = withTint(scene.tint, () => palette().colours[ground]);
    this.texture.fillRect(0, 0, width, height);
    this.texture.globalCompositeOperation = "source-over";
    return view;
  }
}

/** The cell that lies at (u, v) on the surface, or -1. Its point on the board is left in `found`. */
export function pointOnBoard({ origin, across, along, copies }, geometry, u, v, found) {
  const x = origin[0] + u * across[0] + v * along[0];
  const y = origin[1] + u * across[1] + v * along[1];
  for (const copy of copies) {
    found[0] = x * copy[0] + copy[2];
    found[1] = y * copy[1] + copy[3];
    const cell = geometry.cellUnder(found[0], found[1]);
    if (cell >= 0) return cell;
  }
  return -1;
}

/** A function from (u, v) to the texel that lies there, or -1. */
function locator(chart, geometry, view) {
  const found = new Float64Array(2);
  return (u, v) =>
    pointOnBoard(chart, geometry, u, v, found) < 0
      ? -1
      : Math.floor(view.y(found[1])) * view.width + Math.floor(view.x(found[0]));
}

/** Blend each pixel's sheets, back to front. Only an empty cell lets what is behind show. */
function shade({ counts, texels, lights, layers }, texture, pixels) {
  const [[shadowRed, shadowGreen, shadowBlue], strength] = SHADOWS[themeName()];
  const emptyRed = palette().rgb[Ink.EMPTY][0];
  for (let pixel = 0; pixel < counts.length; pixel++) {
    const count = counts[pixel];
    if (!count) {
      pixels[pixel] = 0;
      continue;
    }
    let [red, green, blue] = [0, 0, 0];
    for (let layer = count - 1; layer >= 0; layer--) {
      const texel = texture[texels[pixel * layers + layer]];
      const light = lights[pixel * layers + layer] / 255;
      const shadow = strength * (1 - light);
      const [r, g, b] = [texel & 255, (texel >> 8) & 255, (texel >> 16) & 255];
      const solid = layer === count - 1 || Math.abs(r - emptyRed) > 110;
      const cover = solid ? 1 : 1 - GLASS.clearness * light;
      red += (r + (shadowRed - r) * shadow - red) * cover;
      green += (g + (shadowGreen - g) * shadow - green) * cover;
      blue += (b + (shadowBlue - b) * shadow - blue) * cover;
    }
    pixels[pixel] = 0xff000000 | (blue << 16) | (green << 8) | red;
  }
}
