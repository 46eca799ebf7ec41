/** Puts piles, and the change from one table to the next, in words. No hidden card is named. */

import { _, cardName, ngettext, pileName } from "../common/words.js";
import { wasteFan } from "../table/places.js";
import { isColumn, locate, pileNamed } from "../table/scene.js";

/** @import { Card, Pile, Scene } from "../table/scene.js" */

/** @typedef {{from: Pile, to: Pile, cards: Card[]}} Transfer */

// Finish and a long jump move more than anyone wants to hear about.
const MOST_TRANSFERS = 8;

/**
 * The cards that show in a pile, the top one first, so that a listener can cut it short.
 * @param {Pile} pile
 * @param {Scene} scene
 */
export function pileText(pile, scene) {
  const { name, cards } = pile;
  const values = { pile: pileName(name), count: cards.length };
  if (cards.length === 0) return _("{pile}, empty", values);
  const depth = isColumn(pile) ? cards.length : name === "w" ? wasteFan(scene) : 1;
  const shown = names(cards.slice(-depth).reverse());
  if (shown.length === 0) {
    return ngettext("{pile}, {count} card", "{pile}, {count} cards", cards.length, values);
  }
  const count = cards.length - shown.length;
  if (count && isColumn(pile)) shown.push(_("{count} face down", { count }));
  if (count && name === "w") shown.push(_("{count} more", { count }));
  return `${values.pile}: ${shown.join(", ")}`;
}

/** @param {Card[]} run a card and those on it */
export function runText(run) {
  const card = names(run)[0] ?? _("Hidden card");
  return run.length > 1 ? _("{card} and {count} more", { card, count: run.length - 1 }) : card;
}

/** @param {string} name */
export function pileInSentence(name) {
  return pileName(name).toLowerCase();
}

/** @param {string[]} parts */
export function sentences(parts) {
  return parts.map((part) => `${part.charAt(0).toUpperCase()}${part.slice(1)}.`).join(" ");
}

/** @param {Scene} scene */
export function dealText(scene) {
  const tops = scene.piles.filter(isColumn).flatMap((pile) => pile.cards.slice(-1));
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
  const moves = all.filter(({ from, to }) =>
    from.name === "s" ? !after.stock.targets.includes(to.name) : to.name !== "s",
  );
  if (moves.length > MOST_TRANSFERS) {
    const count = all.flatMap(({ cards }) => cards).length;
    return [ngettext("{count} card moved", "{count} cards moved", count)];
  }
  const parts = moves.map(({ cards, to }) =>
    _("{card} to {pile}", { card: runText(cards), pile: pileInSentence(to.name) }),
  );
  const sources = new Set(moves.map(({ from }) => from.name).filter((name) => name !== "s"));
  // Turning over a waste of one draw leaves every card where it was.
  if (all.length === 0 || all.some(({ from, to }) => from.name === "s" || to.name === "s")) {
    parts.unshift(...stockTexts(before, after, forwards));
  }
  const uncovered = after.piles.filter(({ name }) => sources.has(name));
  return [...parts, ...uncovered.map((pile) => uncoveredText(pile, before))];
}

/**
 * @param {Scene} before
 * @param {Scene} after
 * @param {boolean} forwards
 */
function stockTexts(before, after, forwards) {
  const stock = pileNamed(after, "s");
  const waste = pileNamed(after, "w");
  if (!stock) return [];
  if (!forwards) return [pileText(waste?.cards.length ? waste : stock, after)];
  const earlier = pileNamed(before, "s")?.cards ?? [];
  const turnedOver = earlier.length <= stock.cards.length;
  // A drawn card is looked up where it lies now, as it may have gone straight on.
  const drawn = turnedOver
    ? [...(waste?.cards ?? [])].reverse()
    : earlier.slice(stock.cards.length).flatMap(({ id }) => locate(after, id)?.card ?? []);
  // After several quick draws only the last is of use.
  const cards = names(drawn.slice(0, after.stock.targets.length));
  const parts = turnedOver ? [_("The waste is turned over")] : [];
  if (!wasteFan(after)) {
    parts.push(_("Dealt: {cards}", { cards: cards.reverse().join(", ") }));
  } else if (cards.length) {
    parts.push(_("Drew {cards}", { cards: cards.join(", ") }));
  }
  return stock.cards.length ? parts : [...parts, pileText(stock, after)];
}

/**
 * @param {Pile} pile one that cards have left
 * @param {Scene} before
 */
function uncoveredText({ name, cards }, before) {
  const top = cards.at(-1);
  if (!top?.face) return _("{pile}, empty", { pile: pileName(name) });
  const values = { card: cardName(top.face), pile: pileInSentence(name) };
  const wasHidden = pileNamed(before, name)?.cards.some(({ id, face }) => id === top.id && !face);
  return wasHidden ? _("Turned up {card} in {pile}", values) : `${pileName(name)}: ${values.card}`;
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
