/** The dialog for passing on this deal, its result or the whole game, or choosing another deal. */

import { find, setText } from "../common/dom.js";
import { challengeOn } from "../common/from-links.js";
import { _, resultText } from "../common/words.js";
import { ask } from "../session/transport.js";
import { isTimed, resultOf } from "./challenge.js";
import { passOn, showLink } from "./link.js";

/** @import { Session } from "../session/session.js" */
/** @import { State } from "../common/types.js" */

/** @type {HTMLDialogElement} */
const dialog = find("#share");
/** @type {HTMLFormElement} */
const chooser = find("#choose-deal");
const kinds = find("#link-kinds");
/** @type {Record<string, string | undefined>} */
const CONTENTS = {
  challenge: _("The link has your time and moves, for a friend to beat."),
  game: _("The link has all the moves, to step through and review."),
};

/** @param {Session} session */
export function openShare(session) {
  dialog.showModal();
  renewShare(session);
}

/**
 * Gives an open dialog the link to the game that is on the table now.
 * @param {Session} session
 */
export function renewShare(session) {
  if (!dialog.open) return;
  dialog.classList.remove("link-only");
  showLink(...prepare(session, session.state.view.status === "won" ? "challenge" : "deal"));
}

/**
 * Gives the dialog its work, and has the summary's buttons go straight to the share sheet.
 * @param {Session} session
 */
export function readShareButtons(session) {
  for (const button of document.querySelectorAll("[data-shares]")) {
    const what = button.getAttribute("data-shares") ?? "";
    button.addEventListener("click", () => {
      dialog.classList.add("link-only");
      passOn(...prepare(session, what));
    });
  }
  kinds.addEventListener("change", ({ target }) => {
    showLink(...prepare(session, /** @type {HTMLInputElement} */ (target).value));
  });
  chooser.addEventListener("submit", (event) => {
    event.preventDefault();
    const deal = String(new FormData(chooser).get("deal"));
    dialog.close();
    session.replaceGame("new", { query: String(new URLSearchParams({ deal })) });
  });
}

/**
 * @param {Session} session
 * @param {string} what
 * @returns {Parameters<typeof showLink>}
 */
function prepare(session, what) {
  const { state, game } = session;
  chooser.reset();
  kinds.hidden = state.view.step === 0;
  find("label:nth-child(2)", kinds).hidden = state.view.status !== "won";
  /** @type {HTMLInputElement} */ (find(`[value="${what}"]`, kinds)).checked = true;
  setText(find("#link-contents"), CONTENTS[what] ?? "");
  const link = () => ask(`${game}/share?what=${what}`);
  return [what === "deal" ? link() : session.confirmed().then(link), sentence(state, what)];
}

/**
 * @param {State} state
 * @param {string} what
 */
function sentence(state, what) {
  const game = find(".title").textContent ?? "";
  if (what === "deal") return _("Try this deal of {game}.", { game });
  if (what === "game") return _("Have a look at this game of {game}.", { game });
  const result = resultText(resultOf(state), isTimed(state));
  return challengeOn(state.fingerprint)
    ? _("I took your {game} challenge, and won in {result}.", { game, result })
    : _("I won this deal of {game} in {result}. Can you beat that?", { game, result });
}
