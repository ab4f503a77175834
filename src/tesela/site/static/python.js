// Starts Pyodide in a worker, from files that are handed to it. The sandbox could fetch none.

const NOWHERE = "file:///pyodide/";
const TAR_BLOCK = 512;

/** `files` are as fetching.js gives them. */
export async function startPython(files) {
  const opened = (name, type = "application/octet-stream") => {
    const stream = files[name].stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream, { headers: { "content-type": type } });
  };
  const script = async (name) => {
    const text = new Blob([await opened(name).arrayBuffer()], { type: "text/javascript" });
    return import(URL.createObjectURL(text));
  };
  const packages = Promise.all(["wheels", "tesela"].map((name) => opened(name).arrayBuffer()));
  const [loader, glue] = await Promise.all(["loader", "glue"].map(script));
  // Pyodide takes these two only by fetching them.
  const handed = {
    [`${NOWHERE}pyodide.asm.wasm`]: opened("wasm", "application/wasm"),
    [`${NOWHERE}python_stdlib.zip`]: opened("stdlib"),
  };
  const realFetch = self.fetch;
  self.fetch = async (address) => handed[address];
  try {
    return await loader.loadPyodide({
      indexURL: NOWHERE,
      createPyodideModule: glue.default,
      lockFileContents: await opened("lock").json(),
      env: { PYTHONDONTWRITEBYTECODE: "1" },
      fsInit: async (fileSystem, { sitePackages }) => {
        for (const archive of await packages) untar(archive, fileSystem, sitePackages);
      },
    });
  } finally {
    self.fetch = realFetch;
  }
}

function untar(archive, fileSystem, folder) {
  const decoder = new TextDecoder();
  for (let start = 0; new Uint8Array(archive, start, 1)[0];) {
    const field = (offset, length) =>
      decoder.decode(new Uint8Array(archive, start + offset, length)).replace(/\0.*/s, "");
    const [name, size, prefix] = [field(0, 100), parseInt(field(124, 12), 8), field(345, 155)];
    const path = [folder, prefix, name].filter(Boolean).join("/");
    fileSystem.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fileSystem.writeFile(path, new Uint8Array(archive, start + TAR_BLOCK, size));
    start += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
}

/** A copy of a Python object as JavaScript has it. The original is let go. */
export function copied(proxy) {
  const copy = proxy.toJs();
  proxy.destroy();
  return copy;
}
