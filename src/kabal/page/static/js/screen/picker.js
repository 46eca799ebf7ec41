/** The dialog for choosing a game. Arrows step through it, and a letter finds a title. */

import { find } from "../common/dom.js";

/** @type {HTMLDialogElement} */
const dialog = find("#games");
const links = [...dialog.querySelectorAll("a")];
/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function openPicker() {
  dialog.showModal();
}

dialog.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const at = links.indexOf(/** @type {HTMLAnchorElement} */ (event.target));
  const step = STEPS[event.key];
  const initial = event.key.toLowerCase();
  const onward = [...links.slice(at + 1), ...links];
  const next = step
    ? links.at((at + step) % links.length)
    : onward.find((link) => link.text.trim()[0]?.toLowerCase() === initial);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
