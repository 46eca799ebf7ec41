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
/** Until then, the stored pages would show a player none of the games that the server has. */
let isHost = false;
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
  sync,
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
  // An exception in Python spoils one request, and so does a file that cannot be read.
  const isOrdinary =
    host && (error instanceof python.ffi.PythonError || error instanceof DOMException);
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
  // Only a server can step in for a Kabal that is too old for the rows.
  await transact(() => isAlone || host.check_rows());
  const changed = () => postMessage({ news: "changed" });
  if (!isAlone) syncing = new Syncing(`${root}api/sync`, host, database, changed);
  return true;
}

/** @param {boolean} isWatched */
async function sync(isWatched) {
  if (!syncing) return false;
  syncing.isWatched = isWatched;
  const agreed = await syncing.now();
  isHost ||= agreed;
  return agreed;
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
      const profile = pairs.length && isHost ? host.profile() : written;
      const isNew = profile !== written;
      written = profile;
      return { pairs, profile: isNew ? profile : null };
    },
  };
}

/** @param {Asked} asked */
async function answer({ path, body, language }) {
  isHost = true;
  // One byte too many is enough for Python to refuse a file, whatever its size.
  const file = body instanceof Blob && (await body.slice(0, host.largest_body + 1).arrayBuffer());
  const content = file ? python.toPy(new Uint8Array(file)) : (body ?? "");
  const parts = await transact(() => {
    const answered = host.answer(path, content, language);
    const plain = answered.toJs();
    answered.destroy();
    return plain;
  }).finally(() => file && content.destroy());
  syncing?.plan();
  return parts;
}

/** @param {() => unknown} work */
async function isStored(work) {
  try {
    await transact(work);
    return true;
  } catch (error) {
    if (error instanceof StorageError) return false;
    throw error;
  }
}

/**
 * @param {Asked} asked
 * @param {number} id
 */
async function stream({ path, body, language }, id) {
  searches ??= python.pyimport("kabal.browser.searches").DeviceSearches(searchWorker);
  const tell = (/** @type {string} */ event) => postMessage({ id, event });
  const task = host.start_stream(path, body, language, searches, isStored, tell);
  streams.set(id, task);
  try {
    await task;
  } finally {
    streams.delete(id);
    syncing?.plan();
  }
}
