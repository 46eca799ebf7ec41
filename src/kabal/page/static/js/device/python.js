/** Starts Python in a module worker, with `kabal` ready to import. */

import { findSnapshot, keepSnapshot, release } from "./snapshot.js";

/**
 * The part of Pyodide's interface that the workers use.
 * @typedef {object} Pyodide
 * @property {(name: string) => any} pyimport
 * @property {(code: string, options?: object) => any} runPython
 * @property {(code: string, options?: object) => Promise<any>} runPythonAsync
 * @property {(name: string, module: object) => void} registerJsModule
 * @property {(value: unknown) => any} toPy
 * @property {() => Uint8Array<ArrayBuffer>} makeMemorySnapshot
 * @property {any} globals
 * @property {any} ffi
 * @property {any} FS
 */

const FOLDER = new URL("../../../python/", import.meta.url).href;
const WASM = "application/wasm";

/**
 * Snapshots are a private part of Pyodide, whose version is pinned.
 * @returns {Promise<Pyodide>}
 */
export async function startPython() {
  const snapshot = await findSnapshot();
  const restored = snapshot && (await restore(snapshot).catch(console.warn));
  if (restored) return restored;
  const python = await start({ _makeSnapshot: true });
  python.runPython("import kabal.browser.host");
  keepSnapshot(() => python.makeMemorySnapshot());
  return python;
}

/** @param {Response} snapshot */
async function restore(snapshot) {
  const memory = snapshot.arrayBuffer();
  const python = await start({ _loadSnapshot: memory });
  release(await memory);
  // Or else every start would draw the same numbers.
  python.runPython("import random; random.seed()");
  return python;
}

/**
 * @param {object} options
 * @returns {Promise<Pyodide>}
 */
function start(options) {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((resolve, reject) => {
    // Pyodide waits for ever when this call fails, as it does on a host with the wrong media type.
    WebAssembly.instantiateStreaming = (source, imports) => {
      WebAssembly.instantiateStreaming = instantiate;
      const instance = instantiate(Promise.resolve(source).then(asWasm), imports);
      instance.catch(reject);
      return instance;
    };
    load(options).then(resolve, reject);
  });
}

/** @param {object} options */
async function load(options) {
  const interpreter = import(`${FOLDER}pyodide.asm.js`);
  interpreter.catch(() => {}); // Its failure counts where it is awaited.
  const { loadPyodide } = await import(`${FOLDER}pyodide.js`);
  return loadPyodide({
    ...options,
    indexURL: FOLDER,
    packageBaseUrl: FOLDER,
    stdLibURL: `${FOLDER}python.zip`,
    createPyodideModule: async (/** @type {object} */ settings) =>
      (await interpreter).default(settings),
  });
}

/** @param {Response} response */
function asWasm(response) {
  // A browser keeps the compiled code only for a response that is left as it came.
  if (response.headers.get("Content-Type") === WASM) return response;
  return new Response(response.body, {
    status: response.status,
    headers: { "Content-Type": WASM },
  });
}
