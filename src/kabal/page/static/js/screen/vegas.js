/** Vegas scoring's running total, and the result of a game. */

import { setAttribute, setText } from "../common/dom.js";
import { _, pointsText } from "../common/words.js";
import { ask } from "../session/transport.js";

/** @import { RunningTotal } from "../common/types.js" */
/** @import { Session } from "../session/session.js" */

/** @type {RunningTotal | null} */
let parts = null;
/** The game that the parts were last asked for. */
let askedFor = "";
let questions = 0;

/** @param {Session} session */
export function followTotal(session) {
  const askAgain = () => {
    askedFor = "";
    showVegas(session);
  };
  addEventListener("kabal:synced", askAgain);
  addEventListener("focus", askAgain);
}

/** @param {Session} session */
export function showVegas(session) {
  const { id, scoring, score, revision } = session.state;
  const hasTotal = scoring === "vegas" && session.options.running_total;
  setAttribute(document.body, "data-scoring", scoring);
  document.body.toggleAttribute("data-total", hasTotal);
  fill("points", pointsText(score.points));
  if (!hasTotal) askedFor = "";
  else if (askedFor !== id) fetchTotal(session);
  // Until the answer comes the last total is right, as a new deal costs nothing before a move.
  if (!hasTotal || parts?.game_id !== id) return;
  const { counts, best_other_try, other_deals } = parts;
  const tries = [best_other_try, counts && revision ? score.points : null];
  const known = tries.filter((points) => points !== null);
  fill("total", pointsText(other_deals + (known.length ? Math.max(...known) : 0)));
  const repeat = best_other_try === null ? "" : _("A deal counts once, with its best try.");
  fill("note", counts ? repeat : _("This game is not in the total."));
}

/** @param {Session} session */
export async function resetTotal(session) {
  await session.confirmed();
  await ask(`${session.game}/reset-total`, {});
  await fetchTotal(session);
}

/** @param {Session} session */
async function fetchTotal(session) {
  const question = ++questions;
  askedFor = session.state.id;
  const answer = await ask(`${session.game}/total`).catch(() => null);
  if (question !== questions) return;
  if (!answer) {
    askedFor = "";
    return;
  }
  parts = answer;
  showVegas(session);
}

/**
 * @param {string} name
 * @param {string} text
 */
function fill(name, text) {
  for (const place of document.querySelectorAll(`[data-vegas="${name}"]`)) setText(place, text);
}
