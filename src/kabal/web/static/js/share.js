/** The dialog for passing on this deal, or choosing one by its number. */

import { find } from "./dom.js";
import { ask } from "./transport.js";
import { _ } from "./words.js";

/** @import { Session } from "./session.js" */

/** @type {HTMLDialogElement} */
const dialog = find("#share");
/** @type {HTMLInputElement} */
const link = find("#share-link");
/** @type {HTMLFormElement} */
const chooser = find("#choose-deal");
const note = find("#share-note");

find("#copy-link").addEventListener("click", async () => {
  link.select();
  // The Clipboard API is missing on plain http, which is how a phone reaches a home server.
  const copied = document.execCommand("copy");
  note.textContent = copied ? _("The link is copied.") : _("Copy the selected link.");
});

/** @param {Session} session */
export function openShare(session) {
  link.value = note.textContent = "";
  chooser.reset();
  chooser.onsubmit = (event) => {
    event.preventDefault();
    const deal = String(new FormData(chooser).get("deal"));
    dialog.close();
    session.replaceGame("new", { query: String(new URLSearchParams({ deal })) });
  };
  dialog.showModal();
  ask(`${session.game}/share`).then(
    ({ path }) => {
      link.value = location.origin + path;
    },
    (error) => {
      note.textContent = error.message;
    },
  );
}
