/** The Looks dialog, and the marks on the root element by which the style sheets follow it. */

import { find, setAttribute } from "../common/dom.js";
import { showArt } from "../table/deck.js";
import { showChoices } from "./choices.js";

/** @import { Session } from "../session/session.js" */
/** @import { Options } from "../common/types.js" */

/** @type {HTMLDialogElement} */
const dialog = find("#looks");

/** @param {Options} options */
export function applyLooks(options) {
  const root = document.documentElement;
  setAttribute(root, "data-theme", options.theme);
  setAttribute(root, "data-back", options.back);
  setAttribute(root, "data-surface", options.surface);
  root.classList.toggle("left-handed", options.left_handed);
  root.classList.toggle("large-indices", options.large_indices);
  root.classList.toggle("four-colour", options.four_colours);
  root.classList.toggle("no-clock", !options.show_clock);
  if (dialog.open) fill(options);
}

/** @param {Session} session */
export function openLooks(session) {
  fill(session.options);
  dialog.onchange = ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    session.changeOptions({ [name]: type === "checkbox" ? checked : value });
  };
  dialog.showModal();
}

/** @param {Options} options */
function fill(options) {
  showChoices(dialog, options);
  for (const card of dialog.querySelectorAll("svg")) {
    const { rank, suit } = card.dataset;
    if (rank) showArt(card, `${options.large_indices ? "large" : "classic"}-${rank}${suit}`);
  }
}
