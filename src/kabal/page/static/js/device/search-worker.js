/** The search worker: Python with the solver's kernels. `SearchWorker` gives it its jobs. */

import { startPython } from "./python.js";

const KERNELS = new URL("../../../kernels/kernels.wasm", import.meta.url);
const LIBRARY = "/kernels.wasm";

async function start() {
  const [python, kernels] = await Promise.all([
    startPython(),
    fetch(KERNELS).then((response) => response.arrayBuffer()),
  ]);
  python.FS.writeFile(LIBRARY, new Uint8Array(kernels));
  const searching = python.pyimport("kabal.browser.searching");
  searching.prepare(LIBRARY);
  // A host's policy may forbid all such addresses. Then only ending the worker stops a job.
  const canAsk = opens(URL.createObjectURL(new Blob()));
  const tell = (/** @type {{toJs(): Uint8Array}} */ answer) => postMessage(answer.toJs());
  addEventListener("message", ({ data: { pickled, permit } }) => {
    try {
      searching.run(pickled, () => canAsk && !opens(permit), tell);
      postMessage("done");
    } catch (error) {
      crash(error);
    }
  });
  postMessage("ready");
}

/** @param {string} address */
function opens(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}

/** @param {unknown} error */
function crash(error) {
  console.error(error);
  postMessage("crashed");
}

start().catch(crash);
