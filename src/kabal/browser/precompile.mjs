/** Runs precompile.py under Pyodide: `node precompile.mjs PYODIDE WORK`. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, work] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
  // A traceback keeps its lines, and does without columns, which take much room.
  const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  python.mountNodeFS("/work", work);
  python.FS.chdir("/work");
  python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  // Left to itself, Node would print all of Pyodide, which is one line.
  console.error(String(error));
  process.exitCode = 1;
}
