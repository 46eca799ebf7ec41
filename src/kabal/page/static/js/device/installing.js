/** Has the service worker fetch this version, and makes way for a later one. */

import { ROOT, VERSION } from "../common/site.js";

// Missing on plain http, and in some private windows.
const { serviceWorker } = navigator;
const SCRIPT = new URL(`${ROOT}sw.js`, location.href).href;

/**
 * @param {(share: number) => void} progress
 * @returns {Promise<boolean>} whether this page's version is on the device, and in use
 */
export async function install(progress) {
  const channel = new BroadcastChannel(`kabal:download:${ROOT}`);
  try {
    meetOtherPages();
    if ((await versionInUse()) === VERSION) return true;
    progress(0);
    channel.onmessage = ({ data }) => progress(data);
    const registration = await serviceWorker.register(SCRIPT, { updateViaCache: "none" });
    if (registration.active) await registration.update();
    const { installing, waiting, active } = registration;
    const newest = installing ?? waiting ?? active;
    if (!newest || (await versionOf(newest)) !== VERSION) return false;
    await until(newest, "activated");
    return newest.state === "activated";
  } catch {
    return false;
  } finally {
    channel.close();
  }
}

/** Two versions must not share the saves, so a page that meets a later one loads anew. */
function meetOtherPages() {
  const pages = new BroadcastChannel(`kabal:pages:${ROOT}`);
  pages.onmessage = async ({ data: theirs }) => {
    if (theirs === VERSION) return;
    const inUse = await versionInUse();
    if (inUse === theirs) location.reload();
    else if (inUse === VERSION) pages.postMessage(VERSION);
  };
  pages.postMessage(VERSION);
}

async function versionInUse() {
  const { controller } = serviceWorker;
  return controller && versionOf(controller);
}

/**
 * @param {ServiceWorker} worker
 * @returns {Promise<unknown>}
 */
function versionOf(worker) {
  // Another site, higher up at the same origin, may have a worker too. It would never answer.
  if (worker.scriptURL !== SCRIPT) return Promise.resolve(null);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(VERSION, [port2]);
  const answer = new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  return Promise.race([answer, until(worker)]);
}

/**
 * Waits for one of these states, or for the worker's end.
 * @param {ServiceWorker} worker
 * @param {...ServiceWorkerState} states
 * @returns {Promise<void>}
 */
function until(worker, ...states) {
  return new Promise((resolve) => {
    const check = () => [...states, "redundant"].includes(worker.state) && resolve();
    worker.addEventListener("statechange", check);
    check();
  });
}
