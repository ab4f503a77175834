// Requests to web/dispatcher.py. Each gets one reply, and they are answered in order.
import { notices } from "./notices.js";
import { rememberPlace } from "./storage.js";
import { unpack } from "./wire.js";

const MOST_SENT = 4; // unanswered; the rest wait here, where they can still be joined or dropped
const MOST_SENT_ON_LEAVING = 200;

export class Connection {
  /** `open` gives a transport, as socket.js does. `reopen` is called if its dispatcher is new. */
  constructor(open, largestFile, reopen) {
    Object.assign(this, { largestFile, queue: [], sent: new Map(), asked: 0, ended: null });
    this.transport = open({
      onPacket: (packet) => this.receive(unpack(packet)),
      onClose: (why) => this.end(why),
      onRestart: () => {
        this.dropRequests();
        reopen();
      },
    });
    addEventListener("pagehide", () => this.sendUpTo(MOST_SENT_ON_LEAVING));
  }

  get busy() {
    return this.sent.size > 0;
  }

  /** The reply: a `result`, an `error` that the user has been shown, or `cancelled`. */
  ask(fields, upload = new ArrayBuffer(0)) {
    if (this.ended) {
      notices.warn(this.ended);
      return Promise.resolve({ cancelled: true });
    }
    const last = this.queue.at(-1);
    if (last && continuesStroke(last.fields, fields)) {
      last.fields.places = [...last.fields.places, ...fields.places];
      return last.reply;
    }
    const request = { fields, upload };
    request.reply = new Promise((resolve) => (request.resolve = resolve));
    this.queue.push(request);
    this.sendUpTo(MOST_SENT);
    return request.reply;
  }

  sendUpTo(most) {
    while (this.queue.length && this.sent.size < most) {
      const request = this.queue.shift();
      const id = String(++this.asked);
      this.sent.set(id, request);
      const lang = document.documentElement.lang;
      this.transport.send(packetOf({ ...request.fields, id, lang }, request.upload));
    }
  }

  /** Stop the long jobs that have been sent. Strokes and moves are still made. */
  stopJobs() {
    if (this.busy) this.transport.cancel();
  }

  cancel() {
    for (const { resolve } of this.queue.splice(0)) resolve({ cancelled: true });
    this.stopJobs();
  }

  receive(message) {
    const { id, error, note, progress, farewell } = message;
    if (farewell) this.end(farewell);
    if (progress) notices.progress(progress, () => this.cancel());
    if (note) notices.tell(note);
    if (error) notices.warn(error);
    if (id) this.finish(message);
  }

  finish(reply) {
    notices.finish();
    notices.setUnsaved(reply.unsaved);
    for (const [game, name] of Object.entries(reply.documents)) rememberPlace(game, { name });
    this.sent.get(reply.id)?.resolve(reply);
    this.sent.delete(reply.id);
    this.sendUpTo(MOST_SENT);
  }

  end(why) {
    this.ended ??= why;
    this.dropRequests();
    notices.warn(this.ended);
  }

  dropRequests() {
    notices.finish();
    for (const { resolve } of [...this.sent.values(), ...this.queue.splice(0)]) {
      resolve({ cancelled: true });
    }
    this.sent.clear();
  }
}

/** Whether two requests differ only in their places along one stroke. */
function continuesStroke(first, second) {
  const apartFromPlaces = (fields) => JSON.stringify({ ...fields, places: null });
  return (
    Boolean(first.places && first.gesture) && apartFromPlaces(first) === apartFromPlaces(second)
  );
}

/** A line of JSON, then the bytes of a file if there is one. */
export function packetOf(fields, upload) {
  const head = new TextEncoder().encode(`${JSON.stringify(fields)}\n`);
  const packet = new Uint8Array(head.length + upload.byteLength);
  packet.set(head);
  packet.set(new Uint8Array(upload), head.length);
  return packet;
}
