/** Puts a review's findings in words and signs. */

import { make } from "../common/dom.js";
import { _ } from "../common/words.js";
import { cardLabel } from "../speech/card-text.js";
import { isForRemoved } from "../speech/narration.js";
import { locate, pileNamed, stockAndWaste } from "../table/scene.js";
import { isLinked } from "./source.js";

/** @import { Arrow, Review, Step, Story } from "../common/types.js" */
/** @import { Scene } from "../table/scene.js" */

/** Each mark's sign, class and name. @type {Record<Story["mark"], [string, string, string]>} */
const MARKS = {
  mistake: ["?", "bad", _("mistake")],
  risky: ["?", "bad", _("risky")],
  unclear: ["?!", "doubtful", _("doubtful")],
  "bad luck": ["~", "luck", _("bad luck")],
  "good find": ["!", "good", _("good find")],
  "way on": ["✓", "good", _("still winnable")],
};
const SLIM = 0.2;

/**
 * @param {Review} review
 * @param {Step[]} steps
 * @returns {[string, string]} how the game ended, and what to say where no move is marked
 */
export function findings(review, steps) {
  const { ending, last_winnable, first_lost, blame } = review;
  const movesBy = (/** @type {number | null} */ step) => steps[step ?? 0]?.move_count ?? 0;
  const first = movesBy(last_winnable) + 1;
  const last = movesBy(first_lost);
  const marks = aboutMarks(review);
  switch (ending) {
    case "won":
      return [isLinked ? _("This game was won.") : _("You won this game."), marks];
    case "still winnable":
      return [_("This game can still be won."), _("No move has spoilt it.")];
    case "never winnable":
      return [
        _("This deal could never be won."),
        isLinked ? _("No move was to blame.") : _("No move of yours was to blame."),
      ];
    case "unknown":
      return [_("The coach cannot tell if this game can be won."), marks];
    case "lost":
      if (blame) return [_("Move {number} lost the game.", { number: first }), marks];
      return [_("The game was lost by move {number}.", { number: last }), marks];
    default:
      return ["", _("Going through the game …")];
  }
}

/** @param {Review} review */
function aboutMarks({ ending, stories, chances, progress, no_luck: noLuck }) {
  const has = (/** @type {string[]} */ ...marks) =>
    stories.some(({ mark }) => marks.includes(mark));
  if (progress < 1) return _("Going through the game …");
  if (noLuck) {
    return ending === "won"
      ? _("Every move kept the win.")
      : _("All cards were in sight, so luck had no part in it.");
  }
  if (ending === "won") {
    return has("risky", "unclear", "good find")
      ? _("Choose a marked move to see why it counted.")
      : _("The coach found no risky move.");
  }
  if (has("mistake", "unclear")) return _("The moves that cost the most chance are marked.");
  const known = Object.values(chances);
  return known.length && Math.max(...known) < SLIM
    ? _("The chance was slim from the deal on.")
    : _("The coach found no single move that cost much chance.");
}

/**
 * A story's sign and its name.
 * @param {Story} story
 */
export function markOf({ mark, fatal }) {
  const [sign, className, name] = MARKS[mark];
  return {
    sign: make("span", `sign ${className}`, fatal && mark === "mistake" ? "??" : sign),
    name,
  };
}

/**
 * What the line beside the player's own is called.
 * @param {Story} story
 */
export function lineName({ mark, fatal }) {
  if (mark === "good find") return _("Tempting");
  return mark === "way on" || (fatal && mark !== "mistake") ? _("Other way") : _("Better");
}

/**
 * A move in a few signs, such as "5♥ → 6♠". Draws are told by the card that they end on.
 * @param {Scene} scene
 * @param {Arrow} arrow
 * @param {Scene} after
 */
export function shortMove(scene, { card, target }, after) {
  if (card === null) {
    const { stock, waste } = stockAndWaste(after);
    if (!waste) return [_("New row")];
    const top = [stock?.cards.at(-1), waste.cards.at(-1)].find((each) => each?.face);
    return top ? [_("Draw to"), ...face(top.face)] : [_("New round")];
  }
  const pile = pileNamed(scene, target ?? "");
  const moved = face(locate(scene, card)?.card.face);
  if (pile?.zone === "goal") return [...moved, isForRemoved(pile, scene) ? _("off") : _("up")];
  const base = face(pile?.cards.at(-1)?.face);
  if (pile?.pairs_to) return [...moved, "+ ", ...base];
  return [...moved, "→ ", ...(base.length ? base : [pile?.zone === "hand" ? _("cell") : _("gap")])];
}

/** @param {string | null | undefined} code such as "TH" */
function face(code) {
  if (!code) return [];
  const label = make("span", "named", cardLabel(code));
  label.dataset.suit = code[1];
  return [label];
}

/**
 * The chance at a step. In a long game only some steps are judged, and the line joins them.
 * @param {Review} review
 * @param {number} step
 */
export function chanceText({ chances, no_luck: noLuck, last_winnable, first_lost }, step) {
  if (noLuck) {
    if (step <= (last_winnable ?? -1)) return verdict(1);
    return step >= (first_lost ?? Infinity) ? verdict(0) : _("Not known");
  }
  const judged = Object.keys(chances).map(Number);
  const before = judged.findLast((each) => each <= step);
  const after = judged.find((each) => each >= step);
  if (before === undefined || after === undefined) return "";
  const [from = 0, to = 0] = [chances[before], chances[after]];
  return percent(from + ((to - from) * (step - before)) / (after - before || 1));
}

/**
 * What a story's two lines leave. Only a proof sets a certain win against a certain loss.
 * @param {Story | undefined} story
 */
export function lineChances(story) {
  const [own, other] = [story?.own_chance, story?.line_chance];
  if (typeof own !== "number" || typeof other !== "number") return ["", ""];
  if (own === 0 && other === 1) return [verdict(0), verdict(1)];
  return [own, other].map((chance) => _("{share} chance", { share: percent(chance) }));
}

/** @param {0 | 1} chance */
function verdict(chance) {
  return chance ? _("Winnable") : _("Past saving");
}

/** @param {number} chance */
function percent(chance) {
  return chance.toLocaleString(document.documentElement.lang, { style: "percent" });
}
