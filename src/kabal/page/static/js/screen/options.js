/** The Options dialog. Every change applies at once. */

import { find } from "../common/dom.js";
import { offer, warn } from "../common/toast.js";
import { _ } from "../common/words.js";
import { showChoices } from "./choices.js";
import { resetTotal } from "./vegas.js";

/** @import { Session } from "../session/session.js" */

/** @type {HTMLDialogElement} */
const dialog = find("#options");
/** The variants that can be played with Vegas scoring. */
const VEGAS = find(".settings", dialog).dataset.vegasIn?.split(" ") ?? [];
/** @type {HTMLSelectElement} */
const deals = find('[name="dealing"]', dialog);
/** What is asked for, and not dealt or scored yet. @type {Record<string, unknown>} */
let settingsToCome = {};

/** @param {Session} session */
export function openOptions(session) {
  fill(session);
  const dealsBefore = deals.value;
  dialog.onchange = ({ target }) => change(session, /** @type {HTMLInputElement} */ (target));
  dialog.onclick = async ({ target }) => {
    const isReset = /** @type {Element} */ (target).id === "reset-total";
    if (isReset && (await isAgreed("#confirm-reset"))) {
      await resetTotal(session).catch((error) => warn(error.message));
    }
  };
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
  deals.value = options.dealing;
  showChoices(dialog, values);
}

/**
 * @param {Session} session
 * @param {HTMLInputElement} input
 */
async function change(session, { name, type, checked, value }) {
  const choice = type === "checkbox" ? checked : value;
  const toCome = { [name]: choice };
  const { state } = session;
  if (!(name in session.options)) {
    const setting = type === "checkbox" ? (checked ? "on" : "off") : value;
    return startOver(session, toCome, "new", { query: `${name}=${setting}` });
  }
  if (value === "vegas" && !VEGAS.includes(state.view.table.variant)) {
    return startOver(session, toCome, "scoring", toCome);
  }
  if (name === "scoring" && [value, state.scoring, settingsToCome.scoring].includes("vegas")) {
    return request(session, toCome, "scoring", toCome);
  }
  await session.changeOptions(toCome);
  if (name !== "language") return;
  history.replaceState("options", "");
  location.reload();
}

/** Asks first, if a game is under way. @type {typeof request} */
async function startOver(session, toCome, route, body) {
  const { view } = session.state;
  const isUnderWay = view.status !== "won" && view.steps + session.pending.length > 0;
  if (isUnderWay && !(await isAgreed("#confirm-new"))) return fill(session);
  dialog.onclose = null;
  dialog.close();
  await request(session, toCome, route, body);
}

/**
 * @param {Session} session
 * @param {Record<string, unknown>} toCome what the dialog shows until the answer is here
 * @param {"new" | "scoring"} route
 * @param {object} body
 */
async function request(session, toCome, route, body) {
  session.replaceGame(route, body);
  settingsToCome = toCome;
  await session.confirmed();
  if (settingsToCome === toCome) settingsToCome = {};
}

/**
 * @param {string} selector of a dialog that asks
 * @returns {Promise<boolean>}
 */
function isAgreed(selector) {
  /** @type {HTMLDialogElement} */
  const question = find(selector);
  question.returnValue = "";
  question.showModal();
  return new Promise((resolve) => {
    question.onclose = () => resolve(question.returnValue === "yes");
  });
}
