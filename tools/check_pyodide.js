/** Runs `kabal.app` under Pyodide: `kabal solve --json 79 | node tools/check_pyodide.js`. */

import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", fileURLToPath(new URL("..", import.meta.url)));
pyodide.runPython("import sys; sys.path += ['/project', '/project/src']");
pyodide.pyimport("tools.play_in_memory").main(await text(process.stdin));
