// The worker inside the sandbox. workbench/hosting.py is the other half.
import { startPython } from "./python.js";
import { watchSignal } from "./stopping.js";

self.importScripts = undefined; // with it, Pyodide would refuse a worker that is not a module

let hosting = null;

async function start(files) {
  hosting = (await startPython(files)).pyimport("tesela.site.workbench.hosting");
  postMessage({ ready: true });
}

function answer({ packet, signal }) {
  const send = (bytes) => postMessage({ packet: bytes.toJs().buffer });
  hosting.answer({ send, isCancelled: watchSignal(signal) }, packet);
}

onmessage = async ({ data }) => {
  try {
    await (data.files ? start(data.files) : answer(data));
  } catch (error) {
    postMessage({ failed: String(error) });
  }
};
