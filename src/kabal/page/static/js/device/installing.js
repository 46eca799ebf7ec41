/** Has the service worker fetch this version, and lets a later one in between two pages. */

import { HOST, ROOT, VERSION } from "../common/site.js";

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
    if (await isInUse()) return true;
    progress(0);
    channel.onmessage = ({ data }) => progress(data);
    const registration = await serviceWorker.register(SCRIPT, { updateViaCache: "none" });
    if (registration.active && !registration.waiting) await registration.update();
    const { installing, waiting, active } = registration;
    const newest = installing ?? waiting ?? active;
    if (!newest || (await ask(newest, "version")) !== VERSION) return false;
    await until(newest, "installed", "activating", "activated");
    if (newest.state === "installed" && active && !(await ask(newest, "take over"))) return false;
    await until(newest, "activated");
    return newest.state === "activated";
  } catch {
    return false;
  } finally {
    channel.close();
  }
}

/** Never resolves if a later version has taken over, as the page is then loaded again. */
export async function reloadIfUpdated() {
  const waiting = (await serviceWorker?.getRegistration().catch(() => undefined))?.waiting;
  if (HOST === "server" || !waiting || !(await ask(waiting, "take over"))) return;
  await until(waiting, "activated");
  location.reload();
  await new Promise(() => {});
}

async function isInUse() {
  const { controller } = serviceWorker;
  return controller !== null && (await ask(controller, "version")) === VERSION;
}

/**
 * @param {ServiceWorker} worker
 * @param {"version" | "take over"} question
 * @returns {Promise<unknown>}
 */
function ask(worker, question) {
  // Another site, higher up at the same origin, may have a worker too. It would never answer.
  if (worker.scriptURL !== SCRIPT) return Promise.resolve(null);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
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
