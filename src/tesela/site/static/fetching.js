// Fetches Python's files, once for whichever workers need them, and has the site kept for offline.
import { _ } from "./dom.js";
import { layout } from "./layout.js";

let fetching = null;
let onShare = () => {};

/** Compressed blobs, by the names that python.js knows. `onProgress` gets what notices show. */
export function pythonFiles(onProgress) {
  const starting = { task: _("Starting Python"), share: null };
  onShare = (share) => onProgress({ task: _("Fetching Python"), share });
  onProgress(starting);
  fetching ??= fetchAll().catch((error) => {
    fetching = null;
    throw error;
  });
  return fetching.then((files) => {
    onProgress(starting);
    return files;
  });
}

export function cannotStart() {
  return _("Python could not start. Check the connection and reload, or try a newer browser.");
}

async function fetchAll() {
  const wanted = Object.entries(layout.python);
  const total = wanted.reduce((sum, [_name, [_path, size]]) => sum + size, 0);
  const abandon = new AbortController();
  let arrived = 0;
  const count = (bytes) => onShare((arrived += bytes) / total);
  const files = wanted.map(async ([name, [path]]) => [name, await blobAt(path, count, abandon)]);
  try {
    return Object.fromEntries(await Promise.all(files));
  } finally {
    abandon.abort();
  }
}

async function blobAt(path, count, { signal }) {
  const response = await fetch(new URL(path, import.meta.url), { signal });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const [reader, chunks] = [response.body.getReader(), []];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    count(read.value.length);
  }
  return new Blob(chunks);
}

/** Called after Python's first answer, so that it slows nothing. Plain HTTP has no such worker. */
export function keepForOffline() {
  const script = new URL("../offline.js", import.meta.url);
  navigator.serviceWorker?.register(script, { updateViaCache: "none" }).catch(() => {});
}
