/** What a page says of the device: the first download, and anything that limits it. */

import { make } from "../common/dom.js";
import { _ } from "../common/words.js";

const bar = make("progress", "");
const download = make("label", "bubble download", _("Getting the game ready …"), bar);

/** @param {number | null} share null when it is over */
export function showProgress(share) {
  if (share === null) return download.remove();
  bar.value = share;
  if (!download.isConnected) holder().append(download);
}

/** @param {string} message stays until it is closed */
export function showNotice(message) {
  const close = make("button", "link", _("Close"));
  const notice = make("p", "bubble", message, close);
  notice.setAttribute("role", "alert");
  close.addEventListener("click", () => notice.remove());
  holder().append(notice);
}

/** Only the pages with a table have a place for notices from the start. */
function holder() {
  return document.querySelector(".notices") ?? document.body.appendChild(make("div", "notices"));
}
