// The transport on the site: worker.js, which starts when it is first asked for something.
import { _ } from "./dom.js";
import { cannotStart, keepForOffline, pythonFiles } from "./fetching.js";
import { notices } from "./notices.js";
import { StopSignal } from "./stopping.js";

const GRACE_MILLISECONDS = 2000; // for a job to stop by itself, before its worker is replaced
const STARTING_JOBS = 1; // the worker counts its own start as a job

export class WorkerTransport {
  /** The listeners are those of connection.js. */
  constructor(listeners) {
    Object.assign(this, listeners, { worker: null, signal: new StopSignal() });
  }

  get hasAnswered() {
    return this.finished > STARTING_JOBS;
  }

  send(packet) {
    if (!this.worker) this.start();
    if (!this.hasAnswered) setWaiting(true);
    this.sent++;
    const { worker } = this;
    this.loading.then(() => {
      worker.postMessage({ packet, signal: this.signal.address }, [packet.buffer]);
    });
  }

  /** Some jobs never look at the signal. The documents are stored, so a new worker can go on. */
  cancel() {
    if (!this.finished) return; // Python is still starting
    this.signal.raise();
    const { worker, sent } = this;
    const isStuck = () => this.worker === worker && this.finished < sent;
    setTimeout(() => isStuck() && this.restart(), GRACE_MILLISECONDS);
  }

  start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    Object.assign(this, { worker, sent: STARTING_JOBS, finished: 0 });
    worker.onmessage = ({ data }) => this.worker === worker && this.receive(data);
    worker.onerror = () => this.fail();
    this.loading = new Promise((resolve) => {
      const hand = (files) => resolve(worker.postMessage({ files }));
      pythonFiles((progress) => notices.progress(progress)).then(hand, () => this.fail());
    });
  }

  receive({ packet, finished, failed }) {
    if (packet) this.onPacket(packet);
    if (finished && ++this.finished === STARTING_JOBS + 1) this.firstAnswered();
    if (!failed) return;
    console.error(failed);
    if (!this.hasAnswered) return this.fail();
    this.restart();
    notices.warn(
      _("Python stopped, perhaps for lack of memory. Your work is as it was last kept."),
    );
  }

  firstAnswered() {
    setWaiting(false);
    keepForOffline();
  }

  fail() {
    this.worker.terminate();
    this.onClose(cannotStart());
  }

  restart() {
    this.worker.terminate();
    this.worker = null;
    this.onRestart();
  }
}

/** Until Python has answered, a game shows a picture, and its controls have nothing to act on. */
function setWaiting(isWaiting) {
  for (const part of document.querySelectorAll(".stage, .panel")) {
    part.inert = part.classList.toggle("waiting", isWaiting);
  }
}
