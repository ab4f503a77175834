// Where students' code runs: a second Python, in a frame with no origin and no network.
// Code in there can send anything, so its messages are only ever shown, as text or as a board.
import { packetOf } from "./connection.js";
import { _, h } from "./dom.js";
import { cannotStart, keepForOffline, pythonFiles } from "./fetching.js";
import { notices } from "./notices.js";
import { unpack } from "./wire.js";

// Lines are traced, so only one long operation, such as 9 ** 9 ** 9, can be silent for so long.
const SILENCE_MILLISECONDS = 15_000;
const GRACE_MILLISECONDS = 2000; // to stop by itself, once it has been told to

class Sandbox {
  constructor() {
    Object.assign(this, { frame: null, ready: false, queue: [], running: null });
    addEventListener("message", ({ source, data }) => {
      if (this.frame && source === this.frame.contentWindow) this.receive(data);
    });
  }

  /** The reply: a `result`, an `error`, or `cancelled`. */
  ask(fields, code = "") {
    return new Promise((resolve) => {
      this.queue.push({ fields, code, resolve });
      if (!this.frame) this.start();
      this.sendNext();
    });
  }

  /** Stop the student's code, and forget any that waits to run. */
  stop() {
    for (const { resolve } of this.queue.filter(isCode)) resolve({ cancelled: true });
    this.queue = this.queue.filter((request) => !isCode(request));
    if (!this.running || !isCode(this.running) || this.running.stopping) return;
    this.post({ stop: true });
    this.expectWithin(GRACE_MILLISECONDS);
    this.running.stopping = true;
  }

  /** Throw this Python away, with whatever code has done to it. */
  reset(reply = { cancelled: true }) {
    this.frame?.remove();
    Object.assign(this, { frame: null, ready: false });
    this.finish(reply);
    if (this.queue.length) this.start();
  }

  async start() {
    const frame = (this.frame = h("iframe", { sandbox: "allow-scripts", hidden: true }));
    try {
      const fetchParts = async () => (await fetch(new URL("sandbox.json", import.meta.url))).json();
      const fetchFiles = () => pythonFiles((progress) => notices.progress(progress));
      const [parts, files] = await Promise.all([fetchParts(), fetchFiles()]);
      if (this.frame !== frame) return;
      frame.srcdoc = parts.frame;
      frame.onload = () => [{ script: parts.worker }, { files }].forEach((one) => this.post(one));
      document.head.append(frame); // the body is replaced at each change of tab
    } catch {
      this.failToStart();
    }
  }

  failToStart() {
    for (const { resolve } of this.queue.splice(0)) resolve({ error: cannotStart() });
    this.reset();
  }

  post(message) {
    this.frame.contentWindow?.postMessage(message, "*");
  }

  sendNext() {
    if (!this.ready || this.running || !this.queue.length) return;
    const { fields, code } = (this.running = this.queue.shift());
    const lang = document.documentElement.lang;
    this.post({ packet: packetOf({ ...fields, id: "1", lang }, new TextEncoder().encode(code)) });
    this.expectWithin(SILENCE_MILLISECONDS);
  }

  expectWithin(milliseconds) {
    if (this.running.stopping || !isCode(this.running)) return;
    const error = _("The code was stuck inside a single operation, so Python was stopped.");
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.reset({ error }), milliseconds);
  }

  receive({ ready, failed, packet }) {
    if (failed && !this.ready) {
      console.error(failed);
      this.failToStart();
    } else if (failed) {
      this.reset({ error: _("The code brought Python down, perhaps for lack of memory.") });
    } else if (ready && !this.ready) {
      this.ready = true;
      keepForOffline();
      this.finish();
    } else if (packet && this.running) this.read(unpack(packet));
  }

  read({ id, note, result, error, cancelled }) {
    this.expectWithin(SILENCE_MILLISECONDS);
    if (note) notices.tell(String(note));
    if (id) this.finish({ result, error, cancelled });
  }

  finish(reply) {
    clearTimeout(this.watchdog);
    notices.finish();
    this.running?.resolve(reply);
    this.running = null;
    this.sendNext();
  }
}

function isCode({ fields }) {
  return fields.action !== "show";
}

export const sandbox = new Sandbox();
