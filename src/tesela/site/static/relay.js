// The script of the sandbox's frame: it starts the worker, and passes messages both ways.
// The worker inherits the frame's lack of an origin, and its policy, which allows no network.
import { StopSignal } from "./stopping.js";

const signal = new StopSignal();
let worker = null;

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data.script) start(data.script);
  else if (data.stop) signal.raise();
  else worker.postMessage({ ...data, signal: signal.address });
});

/** Without an origin, Chromium starts no worker that is a module. */
function start(script) {
  const text = new Blob(['"use strict";', script], { type: "text/javascript" });
  worker = new Worker(URL.createObjectURL(text));
  worker.onmessage = ({ data }) => parent.postMessage(data, "*");
  worker.onerror = ({ message }) => parent.postMessage({ failed: String(message) }, "*");
}
