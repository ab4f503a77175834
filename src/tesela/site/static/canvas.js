// The browser's decoder and encoder of pictures, for worker/pictures.py.
import { GIFEncoder, applyPalette, quantize } from "gifenc";
import { unpack } from "./wire.js";

/** Its pixels, as ImageData. */
export async function decode(bytes) {
  const image = await createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return pixelsOf(context);
}

export async function encodePng(packet) {
  const png = await painted(packet).canvas.convertToBlob({ type: "image/png" });
  return new Uint8Array(await png.arrayBuffer());
}

/** No browser has an encoder for GIF. */
export class Gif {
  constructor() {
    this.encoder = GIFEncoder();
  }

  add(packet, delay) {
    const { data, width, height } = pixelsOf(painted(packet));
    const palette = quantize(data, 256);
    this.encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
  }

  finish() {
    this.encoder.finish();
    return this.encoder.bytes();
  }
}

function pixelsOf(context) {
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
}

function painted(packet) {
  const { width, height, colours, paper, shapes } = unpack(packet.buffer);
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.fillStyle = colours[paper];
  context.fillRect(0, 0, width, height);
  for (const shape of shapes) {
    context.fillStyle = colours[shape.ink ?? paper];
    PAINTERS[shape.kind](context, shape, colours);
  }
  return context;
}

const PAINTERS = {
  polygons(context, { corners, sides }) {
    for (let start = 0; start < corners.length; start += 2 * sides) {
      context.beginPath();
      for (let at = start; at < start + 2 * sides; at += 2) {
        context.lineTo(corners[at], corners[at + 1]);
      }
      context.fill();
    }
  },

  bitmap(context, { inks, cols, left, top, width, height }, colours) {
    const image = new ImageData(cols, inks.length / cols);
    const pixels = new DataView(image.data.buffer);
    const opaque = colours.map((colour) => parseInt(`${colour.slice(1)}ff`, 16));
    inks.forEach((ink, at) => pixels.setUint32(4 * at, opaque[ink]));
    const cells = new OffscreenCanvas(image.width, image.height);
    cells.getContext("2d").putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(cells, left, top, width, height);
  },

  lettering(context, { text, x, y, size, centred }) {
    context.font = `${centred ? 600 : 400} ${size}px system-ui, sans-serif`;
    context.textAlign = centred ? "center" : "left";
    context.fillText(text, x, y);
  },
};
