/** Puts a review's findings in words. */

import { _ } from "../common/words.js";

/** @import { Review, Step } from "../common/types.js" */

const BLAMES = {
  mistake: _("A mistake: a clearly better move could be seen."),
  "bad luck": _("Bad luck: it hung on a hidden card."),
  unclear: _("The coach cannot tell if it was a mistake or bad luck."),
};

/**
 * @param {Review} review
 * @param {Step[]} steps
 * @returns {[string, string]} how the game ended, and why
 */
export function findings({ ending, last_winnable, first_lost, blame }, steps) {
  const movesBy = (/** @type {number | null} */ step) => steps[step ?? 0]?.move_count ?? 0;
  const first = movesBy(last_winnable) + 1;
  const last = movesBy(first_lost);
  switch (ending) {
    case "won":
      return [_("You won this game."), ""];
    case "still winnable":
      return [_("This game can still be won."), _("No move has spoilt it.")];
    case "never winnable":
      return [_("This deal could never be won."), _("No move of yours was to blame.")];
    case "unknown":
      return [
        _("The search cannot tell if this game can be won."),
        last_winnable === null ? "" : _("It could be before move {number}.", { number: first }),
      ];
    case "lost":
      if (blame) return [_("Move {number} lost the game.", { number: first }), BLAMES[blame]];
      if (last_winnable === null) {
        return [
          _("The game was lost by move {number}.", { number: last }),
          _("The search cannot tell if it could ever be won."),
        ];
      }
      return [
        _("One of moves {first} to {last} lost the game.", { first, last }),
        _("The search cannot tell which."),
      ];
    default:
      return ["", _("Going through the game …")];
  }
}

/**
 * The chance at a step. In a long game only some steps are judged, and the line joins them.
 * @param {Review} review
 * @param {number} step
 */
export function chanceText({ chances }, step) {
  const judged = Object.keys(chances).map(Number);
  const before = judged.findLast((each) => each <= step);
  const after = judged.find((each) => each >= step);
  if (before === undefined || after === undefined) return "";
  const [from = 0, to = 0] = [chances[before], chances[after]];
  const chance = from + ((to - from) * (step - before)) / (after - before || 1);
  return chance.toLocaleString(document.documentElement.lang, { style: "percent" });
}
