/** Calls functions of this project under Pyodide: see `in_pyodide` in pyodide.py. */

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";

// Node would show the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const [pyodide, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
const python = await loadPyodide();
python.mountNodeFS("/project", fileURLToPath(new URL("..", import.meta.url)));
python.FS.writeFile("/kernels.wasm", readFileSync(`${folder}/kernels.wasm`));
python.FS.writeFile("/calls", readFileSync(`${folder}/calls`));
const result = python.runPython(`
import pathlib, pickle, sys
sys.dont_write_bytecode = True
sys.path += ["/project", "/project/src"]
from kabal.solver.back_end import use_back_end
from kabal.solver.wasm.back_end import WasmBackEnd
use_back_end(WasmBackEnd("/kernels.wasm"))
pickle.dumps([call() for call in pickle.loads(pathlib.Path("/calls").read_bytes())])
`);
writeFileSync(`${folder}/results`, result.toJs());
