/** Says which kind of deal is in play. */

import { dateText, today } from "../common/calendar.js";
import { find, setText } from "../common/dom.js";
import { challengeOn } from "../common/from-links.js";
import { _ } from "../common/words.js";

/** @import { State } from "../common/types.js" */

// A deal with a number as low as this was chosen by it, and is known by it.
const MOST_KNOWN = 1_000_000;
const GRADES = {
  easy: _("Winnable, easy"),
  medium: _("Winnable, medium"),
  hard: _("Winnable, hard"),
};

/** @param {State} state */
export function showDeal(state) {
  const { number, grade, par, day } = state;
  const kind = kindOf(state);
  const numbered = number && !day ? _("Deal {number}", { number }) : "";
  const name = day === today() ? dateText(day, "numeric") : numbered;
  const proven = grade || day;
  // A friend's win is told just below.
  const doubt = challengeOn(state.fingerprint) ? "" : _("It may or may not be winnable.");
  const promise = day ? _("It is proven winnable.") : !grade && doubt;
  setText(find("#deal-kind"), kind);
  setText(find("#deal-name"), name);
  find(".deal").classList.toggle("by-number", !proven && Boolean(number && number <= MOST_KNOWN));
  const aim = par && _("Par is {par} moves. A shorter win may exist.", { par });
  // A short month may bring its own full stop.
  const title = [kind, name].filter(Boolean).join(" · ").replace(/\.?$/, ".");
  setText(find("#deal-story"), [title, promise, aim].filter(Boolean).join(" "));
}

/**
 * Spells out the day of a link that says "today", which is the player's and not the server's.
 * @param {string} search
 */
export function withOwnDay(search) {
  const parameters = [...new URLSearchParams(search)].map(([name, value]) => {
    const isToday = /^\s*day\s*=\s*today\s*$/i.test(`${name}=${value}`);
    return [name, isToday ? today() : value];
  });
  return String(new URLSearchParams(parameters));
}

/** @param {State} state */
function kindOf({ number, grade, day }) {
  if (day === today()) return _("Deal of the day");
  if (day) return _("Deal for {day}", { day: dateText(day) });
  if (grade) return GRADES[grade];
  return number ? _("Any shuffle") : _("Custom deal");
}
