/** The link in the dialog for sharing, how far it reaches, and the share sheet. */

import { find } from "../common/dom.js";
import { addressOf, isAlone } from "../common/site.js";
import { _ } from "../common/words.js";
import { ask } from "../session/transport.js";

/** @typedef {{path: string, address?: string, only_here?: boolean}} Shared */

/** @type {HTMLInputElement} */
const link = find("#share-link");
const note = find("#share-note");
const reach = find('[for="share-link"]');
const LABEL = reach.textContent;
const FOR_ANYONE = _("Anyone with this link gets the same cards");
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

/** @type {HTMLButtonElement} */
const send = find("#send-link");
// It too is missing on plain http, and in some browsers on a computer.
const hasSheet = "share" in navigator;
send.hidden = !hasSheet;
copy.classList.toggle("primary", !hasSheet);
link.classList.toggle("whole-row", hasSheet);
send.addEventListener("click", openSheet);

/** What is on show, or on its way. @type {{shared: unknown, text?: string}} */
let latest;

/**
 * @param {Shared | Promise<Shared>} shared
 * @param {string} [text] goes with the link to the share sheet
 * @returns {Promise<boolean>} whether there is a link that anyone can open
 */
export async function showLink(shared, text) {
  latest = { shared, text };
  link.value = note.textContent = "";
  copy.disabled = send.disabled = true;
  reach.textContent = LABEL;
  try {
    const { address, only_here } = await withAddress(await shared);
    if (shared !== latest.shared) return true;
    link.value = address;
    copy.disabled = send.disabled = false;
    reach.textContent = reachOf(address, only_here);
    if (only_here && !isAlone) note.textContent = _("For a phone, start Kabal with “serve --lan”.");
  } catch (error) {
    if (shared === latest.shared) note.textContent = /** @type {Error} */ (error).message;
  }
  return reach.textContent === FOR_ANYONE;
}

/**
 * Goes straight to the share sheet. The dialog shows if that fails, or the link does not reach far.
 * @param {Shared | Promise<Shared>} shared
 * @param {string} [text]
 */
export async function passOn(shared, text) {
  const dialog = /** @type {HTMLDialogElement} */ (link.closest("dialog"));
  const showDialog = () => dialog.open || dialog.showModal();
  if (!hasSheet) showDialog();
  if (!(await showLink(shared, text))) showDialog();
  if (hasSheet && link.value && !(await openSheet())) showDialog();
}

async function openSheet() {
  try {
    await navigator.share({ text: latest.text, url: link.value });
  } catch (error) {
    // The player closed the sheet, or it is open already.
    if (["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name))
      return true;
    note.textContent = _("The link could not be shared. Copy it instead.");
    return false;
  }
  return true;
}

/**
 * The device knows only the path. A server on this computer may have an address for others.
 * @param {Shared} shared
 */
async function withAddress({ path, address, only_here = false }) {
  if (address) return { address, only_here };
  const here = { origin: location.origin, only_here: LOOPBACK.test(location.hostname) };
  const site = here.only_here && !isAlone ? await ask("origin").catch(() => here) : here;
  return { address: site.origin + addressOf(path), only_here: site.only_here };
}

/**
 * @param {string} address
 * @param {boolean} onlyHere
 */
function reachOf(address, onlyHere) {
  if (onlyHere) return _("This link works only on this computer");
  return LOCAL_HOST.test(new URL(address).hostname)
    ? _("On this network, the link gives the same cards")
    : FOR_ANYONE;
}
