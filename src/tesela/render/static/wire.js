// Reads the packets and reels that render/wire.py writes.

const ARRAY_TYPES = { uint8: Uint8Array, int32: Int32Array, float32: Float32Array };

export function unpack(buffer) {
  const headLength = new DataView(buffer).getUint32(0, true);
  const head = new TextDecoder().decode(new Uint8Array(buffer, 4, headLength));
  return JSON.parse(head, (_key, value) => {
    if (!value?.$array) return value;
    const start = 4 + headLength + value.start;
    if (value.$array === "bits") return fromBits(new Uint8Array(buffer, start), value.length);
    return new ARRAY_TYPES[value.$array](buffer, start, value.length);
  });
}

function fromBits(bytes, length) {
  const values = new Uint8Array(length);
  for (let at = 0; at < length; at++) values[at] = (bytes[at >> 3] >> (7 - (at & 7))) & 1;
  return values;
}

/** An animation. Only the chunk in use is kept open, so a long one takes little memory. */
export class Reel {
  constructor({ chunks, seconds, code }) {
    Object.assign(this, { chunks, seconds, code, length: 0 });
    for (const chunk of chunks) {
      chunk.first = this.length;
      this.length += chunk.frames;
    }
  }

  /** The scene of a frame; past the end, the last one. */
  async scene(frame) {
    const wanted = Math.min(frame, this.length - 1);
    const chunk = this.chunks.findLast(({ first }) => first <= wanted);
    if (chunk !== this.chunk) [this.chunk, this.scenes] = [chunk, openChunk(chunk.bytes)];
    return (await this.scenes)[wanted - chunk.first];
  }
}

async function openChunk(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  let scene = {};
  return unpack(await new Response(stream).arrayBuffer()).map((changes) => {
    for (const [name, value] of Object.entries(changes)) {
      if (ArrayBuffer.isView(value) && scene[name]) undoDifference(value, scene[name]);
    }
    return (scene = { ...scene, ...changes });
  });
}

function undoDifference(array, before) {
  const [ours, theirs] = [array, before].map(
    ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength),
  );
  const shared = Math.min(ours.length, theirs.length);
  for (let index = 0; index < shared; index++) ours[index] ^= theirs[index];
}
