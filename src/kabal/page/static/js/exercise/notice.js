/** What stands on the felt when there is no exercise: a wait, an end, or what went wrong. */

import { find, make, setChildren, setText } from "../common/dom.js";

/**
 * @typedef {object} Notice
 * @property {string} title
 * @property {string} [text]
 * @property {string} [note]
 * @property {number} [progress] from 0 to 1
 * @property {[label: string, address: string][]} [ways] the first is the main one
 */

const sheet = find("#notice");

/** @param {Notice} notice */
export function showNotice({ title, text = "", note = "", progress, ways = [] }) {
  const hadFocus = document.activeElement !== document.body && sheet.hidden;
  document.body.classList.add("vacant");
  sheet.hidden = false;
  setText(find("h2", sheet), title);
  setText(find("p", sheet), text);
  setText(find("small", sheet), note);
  /** @type {HTMLProgressElement} */
  const bar = find("progress", sheet);
  bar.hidden = progress === undefined;
  bar.value = progress ?? 0;
  const links = ways.map(([label, href], index) =>
    Object.assign(make("a", index ? "button" : "button primary", label), { href }),
  );
  setChildren(find(".buttons", sheet), links);
  if (hadFocus) sheet.focus();
}

/** Whether a notice stands in the place of an exercise. */
export function isVacant() {
  return !sheet.hidden;
}

export function hideNotice() {
  document.body.classList.remove("vacant");
  sheet.hidden = true;
}
