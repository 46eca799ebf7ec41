/** The link in the dialog for sharing, and how far it reaches. */

import { find } from "../common/dom.js";
import { isAlone, ROOT } from "../common/site.js";
import { _ } from "../common/words.js";
import { ask } from "../session/transport.js";

/** @typedef {{path: string, address?: string, only_here?: boolean}} Shared */

/** @type {HTMLInputElement} */
const link = find("#share-link");
const note = find("#share-note");
const reach = find('[for="share-link"]');
const LABEL = reach.textContent;
// Private addresses, and names that only a home network knows.
const LOCAL_HOST = /^(10|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)\.[\d.]+$|\.local$|^[^.]+$/;
const LOOPBACK = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/;

/** @type {HTMLButtonElement} */
const copy = find("#copy-link");
copy.addEventListener("click", async () => {
  link.select();
  // The Clipboard API is missing on plain http, which is how a phone reaches a home server.
  const copied = document.execCommand("copy");
  note.textContent = copied ? _("The link is copied.") : _("Copy the selected link.");
});

/** @param {Shared | Promise<Shared>} shared */
export async function showLink(shared) {
  link.value = note.textContent = "";
  copy.disabled = true;
  reach.textContent = LABEL;
  try {
    const { address, only_here } = await withAddress(await shared);
    link.value = address;
    copy.disabled = false;
    reach.textContent = reachOf(address, only_here);
    if (only_here && !isAlone) note.textContent = _("For a phone, start Kabal with “serve --lan”.");
  } catch (error) {
    note.textContent = /** @type {Error} */ (error).message;
  }
}

/**
 * The device knows only the path. A server on this computer may have an address for others.
 * @param {Shared} shared
 */
async function withAddress({ path, address, only_here = false }) {
  if (address) return { address, only_here };
  const here = { origin: location.origin, only_here: LOOPBACK.test(location.hostname) };
  const site = here.only_here && !isAlone ? await ask("origin").catch(() => here) : here;
  const whole = site.origin + ROOT + (isAlone ? path.replace(/\/?\?/, "/?") : path).slice(1);
  return { address: whole, only_here: site.only_here };
}

/**
 * @param {string} address
 * @param {boolean} onlyHere
 */
function reachOf(address, onlyHere) {
  if (onlyHere) return _("This link works only on this computer");
  return LOCAL_HOST.test(new URL(address).hostname)
    ? _("On this network, the link gives the same cards")
    : _("Anyone with this link gets the same cards");
}
