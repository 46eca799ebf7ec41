/** Sends each request to the host: the server, or the device once it can take over. */

import { HOST, ROOT, VERSION } from "../common/site.js";
import { readStored } from "../common/storage.js";

/** @typedef {(path: string, request: RequestInit) => Promise<Response>} Host */

// A forced reload gets the server's page, though the device may have later games.
export const startsOnDevice = HOST !== "server" || Boolean(VERSION && readStored("on-device"));

/** @type {Promise<Host>} */
let host = startsOnDevice
  ? import("../device/hosting.js").then(({ becomeHost }) => becomeHost())
  : Promise.resolve(toServer);
/** @type {Set<Promise<unknown>>} */
const unanswered = new Set();

/** @type {Host} */
export async function send(path, request) {
  return (await host)(path, request);
}

/** @type {Host} */
export function toServer(path, request) {
  const response = fetch(`${ROOT}api/${path}`, request);
  /** @type {Promise<unknown>} */
  const settled = response.catch(() => {}).then(() => unanswered.delete(settled));
  unanswered.add(settled);
  return response;
}

/**
 * Changes hosts at a moment when the server has no request in hand. New ones wait meanwhile.
 * @param {() => Promise<Host>} choose
 */
export function changeHost(choose) {
  host = host.then(() => Promise.all(unanswered)).then(choose);
  return host;
}
