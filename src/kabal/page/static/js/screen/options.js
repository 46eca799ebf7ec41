/** The Options dialog. Every change applies at once. */

import { find } from "../common/dom.js";
import { offer } from "../common/toast.js";
import { _ } from "../common/words.js";

/** @import { Session } from "../session/session.js" */
/** @import { Options } from "../common/types.js" */

/** @type {HTMLDialogElement} */
const dialog = find("#options");
/** @type {HTMLDialogElement} */
const question = find("#confirm-new");
/** @type {HTMLSelectElement} */
const deals = find('[name="deals"]', dialog);
/** The settings of a game that is asked for, and not dealt yet. */
let settingsToCome = {};

/** @param {Options} options */
export function applyLooks(options) {
  const root = document.documentElement;
  if (root.dataset.theme !== options.theme) root.dataset.theme = options.theme;
  root.classList.toggle("left-handed", options.left_handed);
  root.classList.toggle("four-colour", options.large_faces);
  root.classList.toggle("no-clock", !options.show_clock);
}

/** @param {Session} session */
export function openOptions(session) {
  fill(session);
  const dealsBefore = deals.value;
  dialog.onchange = ({ target }) => change(session, /** @type {HTMLInputElement} */ (target));
  dialog.onclose = () => {
    const dealNow = { label: _("Deal now"), accept: () => session.replaceGame("new", {}) };
    if (deals.value !== dealsBefore) offer(_("Your choice holds from the next deal."), dealNow);
  };
  dialog.showModal();
}

/** @param {Session} session */
function fill({ state, options, chosen }) {
  const inForce = { scoring: state.scoring, language: document.documentElement.lang };
  /** @type {Record<string, unknown>} */
  const values = { ...options, ...state.settings, ...inForce, ...chosen, ...settingsToCome };
  deals.value = options.deals;
  for (const input of dialog.querySelectorAll("input")) {
    const value = values[input.name];
    input.checked = input.type === "checkbox" ? Boolean(value) : input.value === String(value);
  }
}

/**
 * @param {Session} session
 * @param {HTMLInputElement} input
 */
async function change(session, { name, type, checked, value }) {
  if (!(name in session.options)) {
    const setting = type === "checkbox" ? (checked ? "on" : "off") : value;
    if (await mayStartOver(session)) {
      dialog.onclose = null;
      dialog.close();
      session.replaceGame("new", { query: `${name}=${setting}` });
      settingsToCome = { [name]: type === "checkbox" ? checked : value };
      await session.confirmed();
      settingsToCome = {};
    } else {
      fill(session);
    }
    return;
  }
  await session.changeOptions({ [name]: type === "checkbox" ? checked : value });
  if (name !== "language") return;
  history.replaceState("options", "");
  location.reload();
}

/**
 * @param {Session} session
 * @returns {Promise<boolean> | boolean}
 */
function mayStartOver({ state, pending }) {
  if (state.view.status === "won" || state.view.steps + pending.length === 0) return true;
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) => {
    question.onclose = () => resolve(question.returnValue === "yes");
  });
}
