/** The application worker: Python's `Host`, with the device's database under it. */

import { Database, StorageError } from "./database.js";
import { startPython } from "./python.js";
import { SearchWorker } from "./searches.js";
import { Syncing } from "./syncing.js";

/**
 * @typedef {object} Asked
 * @property {string} path
 * @property {string | Blob | null} body
 * @property {string} language
 */

const starting = startPython();
starting.catch(() => {}); // Its failure counts where it is awaited.
/** @type {any} */
let python;
/** Python's `Host`. @type {any} */
let host;
/** @type {Database["transact"]} */
let transact;
/** @type {Syncing | null} */
let syncing = null;
const searchWorker = new SearchWorker();
/** @type {any} */
let searches;
/** The coach's tasks, by the ids of their calls. @type {Map<number, any>} */
const streams = new Map();

/** What the page can call. @type {Record<string, (given: any, id: number) => unknown>} */
const calls = {
  start,
  answer,
  stream,
  cancel: (id) => streams.get(id)?.cancel(),
  warm: () => searchWorker.warm(),
  sync: (isWatched) => {
    if (syncing) syncing.isWatched = isWatched;
    return syncing?.now();
  },
};

addEventListener("message", async ({ data: { id, name, given } }) => {
  try {
    postMessage({ id, result: await calls[name]?.(given, id) });
  } catch (error) {
    postMessage({ id, failure: failureOf(error) });
  }
});

/** @param {unknown} error */
function failureOf(error) {
  if (error instanceof StorageError) return { cause: error.message };
  console.error(error);
  // An exception in Python spoils one request, as it would on the server.
  const isOrdinary = host && error instanceof python.ffi.PythonError;
  return isOrdinary ? { cause: "python" } : { cause: String(error), isFatal: true };
}

/**
 * @param {{root: string, isAlone: boolean}} site
 * @returns {Promise<boolean>} whether the browser lets anything be stored
 */
async function start({ root, isAlone }) {
  const database = new Database(root, holder());
  const connecting = database.connect().then(Boolean, () => false);
  python = await starting;
  host = python.pyimport("kabal.browser.host").Host();
  if (!(await connecting)) {
    transact = async (work) => {
      const result = work();
      host.commit();
      return result;
    };
    return false;
  }
  transact = (work) => database.transact(work);
  await transact(() => {});
  const changed = () => postMessage({ news: "changed" });
  if (!isAlone) syncing = new Syncing(`${root}api/sync`, host, database, changed);
  return true;
}

/** @returns {import("./database.js").Holder} */
function holder() {
  let written = "";
  return {
    forget: () => {
      written = "";
      host?.forget();
    },
    load: (pairs) => {
      written = "";
      host.load(JSON.stringify(pairs));
    },
    commit: () => {
      const pairs = JSON.parse(host.commit());
      const profile = pairs.length ? host.profile() : written;
      const isNew = profile !== written;
      written = profile;
      return { pairs, profile: isNew ? profile : null };
    },
  };
}

/** @param {Asked} asked */
async function answer({ path, body, language }) {
  const content = body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : body;
  const parts = await transact(() => {
    const answered = host.answer(path, content ?? "", language);
    const plain = answered.toJs();
    answered.destroy();
    return plain;
  });
  syncing?.plan();
  return parts;
}

/**
 * @param {Asked} asked
 * @param {number} id
 */
async function stream({ path, body, language }, id) {
  searches ??= python.pyimport("kabal.browser.searches").DeviceSearches(searchWorker);
  const tell = (/** @type {string} */ event) => postMessage({ id, event });
  const task = host.start_stream(path, body, language, searches, transact, tell);
  streams.set(id, task);
  try {
    await task;
  } finally {
    streams.delete(id);
    syncing?.plan();
  }
}
