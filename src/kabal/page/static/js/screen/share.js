/** The dialog for passing on this deal, or choosing one by its number. */

import { find } from "../common/dom.js";
import { isAlone, ROOT } from "../common/site.js";
import { _ } from "../common/words.js";
import { ask } from "../session/transport.js";

/** @import { Session } from "../session/session.js" */

/** @type {HTMLDialogElement} */
const dialog = find("#share");
/** @type {HTMLInputElement} */
const link = find("#share-link");
/** @type {HTMLFormElement} */
const chooser = find("#choose-deal");
const note = find("#share-note");
const reach = find('[for="share-link"]');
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

/** @param {Session} session */
export function openShare(session) {
  link.value = note.textContent = "";
  copy.disabled = true;
  reach.textContent = _("Link to this deal");
  chooser.reset();
  chooser.onsubmit = (event) => {
    event.preventDefault();
    const deal = String(new FormData(chooser).get("deal"));
    dialog.close();
    session.replaceGame("new", { query: String(new URLSearchParams({ deal })) });
  };
  dialog.showModal();
  ask(`${session.game}/share`)
    .then(withAddress)
    .then(
      ({ address, only_here }) => {
        link.value = address;
        copy.disabled = false;
        reach.textContent = reachOf(address, only_here);
        if (only_here && !isAlone)
          note.textContent = _("For a phone, start Kabal with “serve --lan”.");
      },
      (error) => {
        note.textContent = error.message;
      },
    );
}

/**
 * The device knows only the path. A server on this computer may have an address for others.
 * @param {{path: string, address?: string, only_here?: boolean}} shared
 */
async function withAddress({ path, address, only_here = false }) {
  if (address) return { address, only_here };
  const here = { origin: location.origin, only_here: LOOPBACK.test(location.hostname) };
  const site = here.only_here && !isAlone ? await ask("origin").catch(() => here) : here;
  const whole = site.origin + ROOT + path.slice(1).replace("?", isAlone ? "/?" : "?");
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
