/** Starts the device as the host, keeps it going, and gives way to the server if it cannot. */

import { isAlone, ROOT } from "../common/site.js";
import { sleep } from "../common/sleep.js";
import { store } from "../common/storage.js";
import { _ } from "../common/words.js";
import { changeHost, toServer } from "../session/hosts.js";
import { dropProfile } from "./database.js";
import { Breakdown, Device, refusal } from "./device.js";
import { install } from "./installing.js";
import { showNotice, showProgress } from "./notices.js";
import { dropLastTables } from "./opening.js";

/** @import { Host } from "../session/hosts.js" */

const NEEDS_THE_SERVER = /^(data\/(link|join|delete)|origin)/;
const CHANGES_TABLES = /\/(take-up|play-on|import)$/;
const MOST_BREAKDOWNS = 2;
const LONGEST_HANDOVER_MS = 2000;
const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 60_000;
const CANNOT_RUN = _(
  "Kabal could not start. It needs a connection the first time, and a recent browser.",
);

/** Null once the device has given up. @type {Promise<Device | null>} */
let running;
let breakdowns = 0;
/** @type {(device: Device) => void} */
let tellReady = () => {};
/** Resolves when everything works with no connection. @type {Promise<Device>} */
export const ready = new Promise((resolve) => {
  tellReady = resolve;
});

/** For a page that begins on the device. @returns {Promise<Host>} */
export async function becomeHost() {
  const installing = install(isAlone ? showProgress : () => {});
  // At a first visit, the two would download the same files side by side.
  if (isAlone && !navigator.serviceWorker?.controller) await installing;
  running = start();
  running.then(async (device) => {
    showProgress(null);
    // After the page's first request, which must not wait for this.
    setTimeout(() => device?.sync());
    if (device?.canStore && (await installing)) announceReady(device);
  });
  return answer;
}

/** For a page that began on the server. The player notices nothing. */
export async function takeOver() {
  if (!(await install(() => {}))) return;
  const device = await started().catch(() => null);
  if (!device?.canStore) return giveUp(device);
  for (let pause = FIRST_RETRY_MS; ; pause = Math.min(2 * pause, LAST_RETRY_MS)) {
    // The first exchange may be long. The second fetches only the moves made meanwhile.
    const caughtUp = async () =>
      (await Promise.race([device.sync(), sleep(LONGEST_HANDOVER_MS)])) ? answer : toServer;
    running = Promise.resolve(device);
    if ((await device.sync()) && (await changeHost(caughtUp)) === answer) break;
    await sleep(pause);
  }
  announceReady(device);
}

/** @param {Device} device */
function announceReady(device) {
  store("on-device", true);
  document.documentElement.dataset.offline = "ready";
  tellReady(device);
}

for (const event of ["online", "visibilitychange"]) {
  addEventListener(event, async () => (await running)?.sync());
}
addEventListener("kabal:synced", dropLastTables);

/** @type {Host} */
async function answer(path, request) {
  const turn = running;
  const device = await turn;
  if (!device && isAlone) return refusal(CANNOT_RUN, 500);
  if (!device) return path === "page" ? refusal("", 404) : toServer(path, request);
  if (CHANGES_TABLES.test(path)) dropLastTables();
  try {
    const isShared = !isAlone && NEEDS_THE_SERVER.test(path);
    return await (isShared ? throughServer(device, path, request) : device.fetch(path, request));
  } catch (error) {
    if (!(error instanceof Breakdown)) throw error;
    device.stop();
    if (running === turn) running = ++breakdowns < MOST_BREAKDOWNS || isAlone ? start() : giveWay();
    return refusal(_("Kabal is starting again."), 503);
  }
}

/**
 * Links and deletion concern all of a player's devices, so the server must agree with this one.
 * @param {Device} device
 * @param {string} path
 * @param {RequestInit} request
 */
async function throughServer(device, path, request) {
  await device.sync();
  const response = await toServer(path, request);
  if (response.ok && path === "data/delete") return device.fetch(path, request);
  if (response.ok && path === "data/join") await device.sync();
  return response;
}

async function start() {
  const device = await started().catch(reportError);
  if (!isAlone) return device?.canStore ? device : giveWay(device);
  if (device && !device.canStore) {
    showNotice(_("This browser lets nothing be saved, so your games end when you leave the page."));
  }
  return device ?? null;
}

/** Python has been known to take a whole tab down, which leaves no trace but this count. */
async function started() {
  if (countStarts(1) > MOST_BREAKDOWNS) throw new Error("Starting Python has crashed this tab.");
  const forgive = () => countStarts(-Infinity);
  addEventListener("pagehide", forgive);
  return Device.start().finally(forgive);
}

/** @param {number} change */
function countStarts(change) {
  try {
    const count = Math.max(0, Number(sessionStorage.getItem("kabal:starts")) + change);
    sessionStorage.setItem("kabal:starts", String(count));
    return count;
  } catch {
    return 0;
  }
}

/** @param {Device | null | void} [device] */
async function giveWay(device) {
  await giveUp(device);
  showNotice(
    _("Kabal cannot run offline here just now. Moves that the server lacks may come back later."),
  );
  return null;
}

/** @param {Device | null | void} device */
async function giveUp(device) {
  device?.stop();
  store("on-device", null);
  store("device-failed", Date.now());
  delete document.documentElement.dataset.offline;
  await dropProfile(ROOT).catch(() => {});
}
