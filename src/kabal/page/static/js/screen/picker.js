/** The dialog for choosing a game. Arrows step through it, and a letter finds a title. */

import { find } from "../common/dom.js";

/** @type {HTMLDialogElement} */
const dialog = find("#games");
const links = [...dialog.querySelectorAll("a")];

export function openPicker() {
  dialog.showModal();
}

dialog.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const at = links.indexOf(/** @type {HTMLAnchorElement} */ (event.target));
  const row = links.filter((link) => link.offsetTop === links[0]?.offsetTop).length;
  const step = { ArrowRight: 1, ArrowDown: row, ArrowLeft: -1, ArrowUp: -row }[event.key];
  const initial = event.key.toLowerCase();
  const onward = [...links.slice(at + 1), ...links];
  const next = step
    ? links[Math.min(Math.max(at + step, 0), links.length - 1)]
    : onward.find((link) => link.text.trim()[0]?.toLowerCase() === initial);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
