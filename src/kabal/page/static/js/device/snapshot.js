/**
 * A copy of Python's memory as it is once started, from which the next start is much quicker. It
 * lies in the service worker's cache for this version, and so leaves with it.
 */

const FOLDER = new URL("../../../", import.meta.url);
const CACHE = FOLDER.pathname.replace(/^(.*\/)device\/([^/]+)\/$/, "kabal:$1:$2");
const KEY = new URL("python/snapshot", FOLDER);

// Where storage is full or refused, Python starts the slow way each time.

/** @returns {Promise<Response | undefined>} */
export async function findSnapshot() {
  return self.caches?.match(KEY, { cacheName: CACHE }).catch(() => undefined);
}

/** @param {() => Uint8Array<ArrayBuffer>} take called at once */
export async function keepSnapshot(take) {
  try {
    const memory = take();
    const snapshot = new Response(new Blob([memory]));
    release(memory.buffer);
    await (await caches.open(CACHE)).put(KEY, snapshot);
  } catch (error) {
    console.warn(error);
  }
}

/**
 * Frees memory by posting it to nobody. An idle worker may never collect its garbage.
 * @param {ArrayBuffer} memory
 */
export function release(memory) {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(memory, [memory]);
  port1.close();
}
