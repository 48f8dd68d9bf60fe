// Runs standard input in Pyodide, with the wheels named as arguments loaded from disk.
// GRIDMAZE_PYODIDE is the folder of the npm package: node_modules/pyodide.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const entry = pathToFileURL(resolve(process.env.GRIDMAZE_PYODIDE, "pyodide.mjs"));
const pyodide = await (await import(entry)).loadPyodide();
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const wheel of process.argv.slice(2)) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel", { extractDir });
}
pyodide.runPython(readFileSync(0, "utf8"));
