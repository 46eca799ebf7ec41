/** Puts piles, and the change from one table to the next, in words. No hidden card is named. */

import { _, cardName, ngettext } from "../common/words.js";
import { locate, pileNamed, pilesIn, stockAndWaste } from "../table/scene.js";

/** @import { Card, Pile, Scene } from "../table/scene.js" */

/** @typedef {{from: Pile, to: Pile, cards: Card[]}} Transfer */

// Finish and a long jump move more than anyone wants to hear about.
const MOST_TRANSFERS = 8;

/**
 * The cards that show in a pile, the top one first, so that a listener can cut it short.
 * @param {Pile} pile
 */
export function pileText({ title, cards, fan, fan_size }) {
  const values = { pile: title, count: cards.length };
  if (cards.length === 0) return _("{pile}, empty", values);
  const depth = fan === "down" ? cards.length : fan_size;
  const shown = names(cards.slice(-depth).reverse());
  if (shown.length === 0) {
    return ngettext("{pile}, {count} card", "{pile}, {count} cards", cards.length, values);
  }
  const count = cards.length - shown.length;
  if (count && fan === "down") shown.push(_("{count} face down", { count }));
  if (count && fan === "sideways") shown.push(_("{count} more", { count }));
  return `${title}: ${shown.join(", ")}`;
}

/** @param {Card[]} run a card and those on it */
export function runText(run) {
  const card = names(run)[0] ?? _("Hidden card");
  return run.length > 1 ? _("{card} and {count} more", { card, count: run.length - 1 }) : card;
}

/** @param {Pile} pile */
export function pileInSentence(pile) {
  return pile.title.toLowerCase();
}

/** @param {string[]} parts */
export function sentences(parts) {
  return parts.map((part) => `${part.charAt(0).toUpperCase()}${part.slice(1)}.`).join(" ");
}

/** @param {Scene} scene */
export function dealText(scene) {
  const tops = pilesIn(scene, "field").flatMap((pile) => pile.cards.slice(-1));
  return _("Dealt: {cards}", { cards: names(tops).join(", ") });
}

/**
 * What moved, and what that brought to light.
 * @param {Scene} before
 * @param {Scene} after
 * @param {boolean} forwards false for a step back in the history
 * @returns {string[]}
 */
export function changeTexts(before, after, forwards) {
  const all = transfers(before, after);
  const isDrawn = (/** @type {Transfer} */ { from, to }) =>
    from.draws ? to.name === from.turns_to || after.stock.targets.includes(to.name) : to.draws;
  const moves = all.filter((transfer) => !isDrawn(transfer));
  if (moves.length > MOST_TRANSFERS) {
    const count = all.flatMap(({ cards }) => cards).length;
    return [ngettext("{count} card moved", "{count} cards moved", count)];
  }
  const parts = moves.map(({ cards, to }) =>
    _("{card} to {pile}", { card: runText(cards), pile: pileInSentence(to) }),
  );
  // A card that cannot be lifted from the stock was drawn, and then went straight on.
  const played = moves.filter(({ from }) => !from.draws || from.lifts !== "nothing");
  // Turning over a waste of one draw leaves every card where it was.
  if (all.length === 0 || played.length < all.length) {
    parts.unshift(...stockTexts(before, after, forwards));
  }
  const sources = new Set(played.map(({ from }) => from.name));
  const cameFree = (/** @type {Pile} */ { cards, covered_by }) =>
    covered_by.some((name) => sources.has(name)) && cards.at(-1)?.locked === false;
  const uncovered = after.piles.filter((pile) => sources.has(pile.name) || cameFree(pile));
  return [...parts, ...uncovered.map((pile) => uncoveredText(pile, before))];
}

/**
 * @param {Scene} before
 * @param {Scene} after
 * @param {boolean} forwards
 */
function stockTexts(before, after, forwards) {
  const { stock, waste } = stockAndWaste(after);
  if (!stock) return [];
  if (!forwards) return [pileText(waste?.cards.length ? waste : stock)];
  const earlier = pileNamed(before, stock.name)?.cards ?? [];
  const turnedOver = earlier.length <= stock.cards.length;
  // A drawn card is looked up where it lies now, as it may have gone straight on.
  const drawn = turnedOver
    ? [...(waste?.cards ?? [])].reverse()
    : earlier.slice(stock.cards.length).flatMap(({ id }) => locate(after, id)?.card ?? []);
  // After several quick draws only the last is of use.
  const cards = names(drawn.slice(0, after.stock.targets.length));
  const parts = turnedOver ? [_("The waste is turned over")] : [];
  if (!waste) {
    parts.push(_("Dealt: {cards}", { cards: cards.reverse().join(", ") }));
  } else if (cards.length) {
    parts.push(_("Drew {cards}", { cards: cards.join(", ") }));
  }
  const showsOnlyBacks = stock.cards.at(-1)?.face === null;
  return showsOnlyBacks ? parts : [...parts, pileText(stock)];
}

/**
 * @param {Pile} pile one that cards have left, or have ceased to cover
 * @param {Scene} before
 */
function uncoveredText(pile, before) {
  const { name, title, cards } = pile;
  const top = cards.at(-1);
  if (!top?.face) return _("{pile}, empty", { pile: title });
  const values = { card: cardName(top.face), pile: pileInSentence(pile) };
  const wasHidden = pileNamed(before, name)?.cards.some(({ id, face }) => id === top.id && !face);
  return wasHidden ? _("Turned up {card} in {pile}", values) : `${title}: ${values.card}`;
}

/**
 * @param {Scene} before
 * @param {Scene} after
 * @returns {Transfer[]}
 */
function transfers(before, after) {
  const origins = new Map(before.piles.flatMap((pile) => pile.cards.map(({ id }) => [id, pile])));
  /** @type {Transfer[]} */
  const found = [];
  for (const to of after.piles) {
    for (const card of to.cards) {
      const from = origins.get(card.id);
      if (!from || from.name === to.name) continue;
      const last = found.at(-1);
      if (last?.from === from && last.to === to) last.cards.push(card);
      else found.push({ from, to, cards: [card] });
    }
  }
  return found;
}

/** @param {Card[]} cards */
function names(cards) {
  return cards.flatMap(({ face }) => (face ? [cardName(face)] : []));
}
