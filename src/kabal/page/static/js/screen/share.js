/** The dialog for passing on this deal, or choosing one by its number. */

import { find } from "../common/dom.js";
import { ask } from "../session/transport.js";
import { showLink } from "./link.js";

/** @import { Session } from "../session/session.js" */

/** @type {HTMLDialogElement} */
const dialog = find("#share");
/** @type {HTMLFormElement} */
const chooser = find("#choose-deal");

/** @param {Session} session */
export function openShare(session) {
  chooser.reset();
  chooser.onsubmit = (event) => {
    event.preventDefault();
    const deal = String(new FormData(chooser).get("deal"));
    dialog.close();
    session.replaceGame("new", { query: String(new URLSearchParams({ deal })) });
  };
  dialog.showModal();
  showLink(ask(`${session.game}/share`));
}
