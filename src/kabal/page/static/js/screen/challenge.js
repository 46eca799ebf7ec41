/** A friend's result to beat, and how a win compares with it. */

import { find, setText } from "../common/dom.js";
import { challengeOn, hasWatched } from "../common/from-links.js";
import { warn } from "../common/toast.js";
import { _, ngettext, resultText, timeText } from "../common/words.js";
import { ask } from "../session/transport.js";

/** @import { Challenge, State } from "../common/types.js" */
/** @import { Session } from "../session/session.js" */

const comparison = find("#victory-challenge");
/** The game that the host has been told is of a watched deal. */
let told = "";

/** @param {State} state */
export function isTimed({ options, scoring }) {
  return options.show_clock && scoring !== "vegas";
}

/**
 * @param {State} state
 * @returns {Challenge}
 */
export function resultOf({ elapsed_ms, view, helped }) {
  return { seconds: Math.floor(elapsed_ms / 1000), moves: view.move_count, helped };
}

/** @param {State} state */
export function challengeText(state) {
  const challenge = challengeOn(state.fingerprint);
  if (!challenge) return "";
  return _("A friend won this deal in {result}. Can you beat that?", {
    result: resultText(challenge, isTimed(state)),
  });
}

/** @param {Session} session */
export function showChallenge(session) {
  const { state } = session;
  const challenge = challengeOn(state.fingerprint);
  setText(find("#deal-challenge"), challenge ? aimText(challenge, isTimed(state)) : "");
  setText(find("#challenge-story"), challengeText(state));
  comparison.hidden = !challenge;
  const label = challenge ? _("Send your result") : _("Challenge a friend");
  setText(find("#victory-share span"), label);
  if (state.view.status !== "won") countWatching(session);
  else if (challenge) compare(resultOf(state), challenge, isTimed(state));
}

/**
 * As short as the table's head needs it.
 * @param {Challenge} challenge
 * @param {boolean} withTime
 */
function aimText({ seconds, moves }, withTime) {
  const count = ngettext("{count} move", "{count} moves", moves);
  const result = withTime ? `${timeText(seconds)} · ${moves}` : count;
  return _("Beat {result}", { result });
}

/**
 * Seeing a deal played gives its cards away, as a review does.
 * @param {Session} session
 */
async function countWatching({ game, state }) {
  if (!state.id || state.id === told || state.helped || !hasWatched(state.fingerprint)) return;
  told = state.id;
  try {
    await ask(`${game}/watched`, { game_id: state.id });
    warn(_("You have seen this deal played, so a win on it sets no records."));
  } catch {
    told = "";
  }
}

/**
 * @param {Challenge} own
 * @param {Challenge} other
 * @param {boolean} withTime
 */
function compare(own, other, withTime) {
  const time = withTime ? Math.sign(other.seconds - own.seconds) : 0;
  const moves = Math.sign(other.moves - own.moves);
  setText(find("strong", comparison), verdict(time, moves, own.helped && !other.helped));
  const result = resultText(other, withTime);
  setText(find("span", comparison), _("Your friend won in {result}.", { result }));
}

/**
 * @param {number} time 1 if the player was ahead, -1 if behind, and else 0
 * @param {number} moves likewise
 * @param {boolean} hadMoreHelp
 */
function verdict(time, moves, hadMoreHelp) {
  if (time * moves < 0) {
    return time > 0 ? _("Faster, but with more moves.") : _("Fewer moves, but slower.");
  }
  if (time + moves < 0) return _("Not enough this time.");
  if (time + moves === 0) return hadMoreHelp ? _("A tie, but with help.") : _("It is a tie.");
  return hadMoreHelp ? _("Better, but with help.") : _("You beat the challenge!");
}
