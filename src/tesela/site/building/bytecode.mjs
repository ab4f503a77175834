// Imports what a visit to the site does, under Pyodide, and zips the bytecode of those modules.
// Its argument is a folder that holds pyodide/ and packages/, and gets bytecode.zip.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

// Node's own report would quote a whole line of minified code.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide", "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
const packages = pyodide.runPython("import site; site.getsitepackages()[0]");
pyodide.mountNodeFS(packages, join(folder, "packages"));
const zip = pyodide.runPython("from tesela.site.worker.warming import bytecode; bytecode()");
writeFileSync(join(folder, "bytecode.zip"), zip.toJs());
