// The Web Worker that runs the dispatcher. worker/hosting.py is the other half.
import { Gif, decode, encodePng } from "./canvas.js";
import { Database } from "./database.js";
import { Errands } from "./errands.js";
import { layout } from "./layout.js";
import { copied, startPython } from "./python.js";
import { watchSignal } from "./stopping.js";

const NETWORK_MILLISECONDS = 60_000;

let [host, errands, isCancelled] = [null, null, null];
const database = new Database((names, newer) => host.refresh(names, newer));

// What Python lends a function is good only until it returns, so each takes a copy.
const browser = {
  wheel: new URL(layout.wheel, import.meta.url).href,
  isCancelled: () => isCancelled(),
  send(bytes) {
    const packet = bytes.toJs().buffer;
    postMessage({ packet }, [packet]);
  },
  fetchNetwork: () => errands.ask(fetchNetwork),
  canvas: {
    decode: (bytes) => errands.ask(() => decode(bytes.toJs())),
    encodePng: (packet) => errands.ask(() => encodePng(packet.toJs())),
    startGif() {
      const gif = new Gif();
      return { add: (packet, delay) => gif.add(packet.toJs(), delay), finish: () => gif.finish() };
    },
  },
};

async function fetchNetwork() {
  const signal = AbortSignal.timeout(NETWORK_MILLISECONDS);
  const response = await fetch(new URL(layout.network, import.meta.url), { signal });
  return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

async function start(files) {
  const python = await startPython(files);
  host = python.pyimport("tesela.site.worker.hosting").WorkerHost(browser);
}

async function answer({ packet, signal }) {
  [errands, isCancelled] = [new Errands(), watchSignal(signal)];
  const isStored = host.begin(packet);
  if (isStored) await database.read().catch(() => {}); // the write that follows says why
  while (!host.attempt()) await errands.finished();
  if (isStored) await store();
  host.deliver();
}

function store() {
  return database
    .write(() => copied(host.save()))
    .then(
      () => host.stored(),
      (error) => host.refused(String(error?.name)),
    );
}

// One message at a time, though each waits for the browser now and then.
let turn = Promise.resolve();
onmessage = ({ data }) => {
  turn = turn
    .then(() => (data.files ? start(data.files) : answer(data)))
    .then(
      () => postMessage({ finished: true }),
      (error) => postMessage({ failed: String(error) }),
    );
};
