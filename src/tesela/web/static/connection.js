// The socket to web/tab.py. Each request gets one reply.
import { _ } from "./dom.js";
import { notices } from "./notices.js";
import { unpack } from "./wire.js";

export class Connection {
  constructor(largestFile) {
    Object.assign(this, { largestFile, waiting: new Map(), asked: 0, farewell: null });
    this.socket = new WebSocket(
      `ws://${location.host}/socket?lang=${document.documentElement.lang}`,
    );
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = ({ data }) => this.receive(unpack(data));
    this.socket.onclose = () => this.closed();
    this.ready = new Promise((resolve) => {
      for (const type of ["open", "close"]) this.socket.addEventListener(type, resolve);
    });
  }

  /** The result; or null if the request failed, and then the user has been told why. */
  async ask(fields, upload = new ArrayBuffer(0)) {
    await this.ready;
    if (this.socket.readyState !== WebSocket.OPEN) return this.closed();
    const id = String(++this.asked);
    const line = `${JSON.stringify({ ...fields, id, lang: document.documentElement.lang })}\n`;
    const head = new TextEncoder().encode(line);
    const packet = new Uint8Array(head.length + upload.byteLength);
    packet.set(head);
    packet.set(new Uint8Array(upload), head.length);
    this.socket.send(packet);
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  cancel() {
    if (this.waiting.size) this.socket.send(new TextEncoder().encode('{"action": "cancel"}'));
  }

  receive({ id, result, error, note, progress, farewell }) {
    this.farewell = farewell;
    if (progress) notices.progress(progress, () => this.cancel());
    if (note) notices.tell(note);
    if (error) notices.warn(error);
    if (!id) return;
    notices.finish();
    this.waiting.get(id)(result ?? null);
    this.waiting.delete(id);
  }

  closed() {
    notices.finish();
    notices.warn(
      this.farewell ?? _("Tesela has stopped. Run tesela serve again and open its address."),
    );
    for (const resolve of this.waiting.values()) resolve(null);
    this.waiting.clear();
    return null;
  }
}
