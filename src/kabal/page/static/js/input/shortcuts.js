/** The list of keys under "?", and the switch for single keys that WCAG 2.1.4 asks for. */

import { find } from "../common/dom.js";
import { readStored, store } from "../common/storage.js";

// Kept in the browser, since it is this device that has speech input or a jumpy keyboard.
const SWITCHED_OFF = "single-keys-off";

/** @type {HTMLDialogElement} */
const dialog = find("#keys");
/** @type {HTMLInputElement} */
const allowed = find('[name="single_keys"]', dialog);

allowed.checked = !readStored(SWITCHED_OFF);
allowed.addEventListener("change", () => store(SWITCHED_OFF, !allowed.checked));

for (const button of document.querySelectorAll("[data-shows-keys]")) {
  button.addEventListener("click", () => {
    button.closest("dialog")?.close();
    dialog.showModal();
  });
}

document.addEventListener("keydown", (event) => {
  if (!isForPage(event) || characterOf(event) !== "?") return;
  event.preventDefault();
  dialog.showModal();
});

/**
 * Whether a key is neither the browser's nor a dialog's.
 * @param {KeyboardEvent} event
 */
export function isForPage({ altKey, ctrlKey, metaKey }) {
  return !(altKey || ctrlKey || metaKey || document.querySelector("dialog[open]"));
}

/**
 * The shortcut that a key stands for, in upper case, or "" if there is none or they are off.
 * Digits go by place, as Shift makes them different signs on each layout. The rest go by sign.
 * @param {KeyboardEvent} event
 */
export function characterOf({ key, code }) {
  if (!allowed.checked || key.length !== 1) return "";
  return key !== "?" && /^Digit\d$/.test(code) ? code.slice(-1) : key.toUpperCase();
}

export function singleKeysAreOn() {
  return allowed.checked;
}
