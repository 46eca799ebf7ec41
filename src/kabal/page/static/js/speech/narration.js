/** Puts piles, and the change from one table to the next, in words. No hidden card is named. */

import { _, cardName, ngettext } from "../common/words.js";
import {
  isCleared,
  locate,
  overlapsOthers,
  pileNamed,
  pilesIn,
  stockAndWaste,
} from "../table/scene.js";

/** @import { Card, Pile, Scene } from "../table/scene.js" */

/** @typedef {{from: Pile, to: Pile, cards: Card[]}} Transfer */

// Finish and a long jump move more than anyone wants to hear about.
const MOST_TRANSFERS = 8;

/**
 * The cards that show in a pile, the top one first, so that a listener can cut it short.
 * @param {Pile} pile
 */
export function pileText(pile) {
  const isCovered = pile.covered_by.length > 0 && pile.cards.at(-1)?.locked;
  const notes = [isCovered ? _("covered") : "", passesText(pile)];
  return [cardsText(pile), ...notes.filter(Boolean)].join(", ");
}

/** @param {Scene} scene */
export function tableTexts({ piles }) {
  return piles.filter((pile) => !isCleared(pile)).map(pileText);
}

/** @param {Pile} pile */
export function passesText({ passesLeft: count }) {
  return count === null ? "" : ngettext("{count} pass left", "{count} passes left", count);
}

/** @param {Pile} pile */
function cardsText({ title, cards, fan, fan_size }) {
  const values = { pile: title, count: cards.length };
  if (cards.length === 0) return _("{pile}, empty", values);
  const depth = fan === "down" ? cards.length : fan_size;
  const shown = names(cards.slice(-depth).reverse());
  if (shown.length === 0) {
    return ngettext("{pile}, {count} card", "{pile}, {count} cards", cards.length, values);
  }
  const count = cards.length - shown.length;
  if (count && fan === "down") shown.push(_("{count} face down", { count }));
  if (count && (fan === "sideways" || fan === "aside")) shown.push(_("{count} more", { count }));
  return `${title}: ${shown.join(", ")}`;
}

/** @param {Card[]} run a card and those on it */
export function runText(run) {
  const card = names(run)[0] ?? _("Hidden card");
  return run.length > 1 ? _("{card} and {count} more", { card, count: run.length - 1 }) : card;
}

/** @param {Card[]} cards a pair, or one that goes alone */
export function pairText(cards) {
  const [one = "", other] = names(cards);
  return other ? _("{one} and {other}", { one, other }) : one;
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
  const dealt = _("Dealt: {cards}", {
    cards: names(tops.filter(({ locked }) => !locked)).join(", "),
  });
  const open = pilesIn(scene, "hand").filter(({ cards }) => cards.at(-1)?.face);
  return [dealt, ...open.map(pileText)].join(". ");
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
  const parts = movesTexts(moves, after);
  // A card that cannot be lifted from the stock was drawn, and then went straight on.
  const played = moves.filter(({ from }) => !from.draws || from.lifts !== "nothing");
  // Turning over a waste of one draw leaves every card where it was.
  if (all.length === 0 || played.length < all.length) {
    parts.unshift(...stockTexts(before, after, forwards));
  }
  const sources = new Set(played.map(({ from }) => from.name));
  const cameFree = (/** @type {Pile} */ { cards, covered_by }) =>
    covered_by.some((name) => sources.has(name)) && cards.at(-1)?.locked === false;
  const isLeft = (/** @type {Pile} */ pile) =>
    sources.has(pile.name) && !overlapsOthers(pile) && !isForRemoved(pile, after);
  const uncovered = after.piles.filter((pile) => isLeft(pile) || cameFree(pile));
  const gains = forwards ? gainTexts(after, sources) : [];
  return [...parts, ...gains, ...uncovered.map((pile) => uncoveredText(pile, before))];
}

/**
 * @param {Transfer[]} moves
 * @param {Scene} scene
 */
function movesTexts(moves, scene) {
  const removed = moves.filter(({ to }) => isForRemoved(to, scene));
  const parts = moves
    .filter((move) => !removed.includes(move))
    .map(({ cards, to }) =>
      _("{card} to {pile}", { card: runText(cards), pile: pileInSentence(to) }),
    );
  // The card that is put on its partner ends on top, and was named first.
  const cards = removed.flatMap((move) => move.cards).reverse();
  const list = cards.length > 2 ? names(cards).join(", ") : pairText(cards);
  return cards.length ? [...parts, _("Removed {cards}", { cards: list })] : parts;
}

/**
 * The rows and peaks that have just gone, and the cards played in a row.
 * @param {Scene} scene
 * @param {Set<string>} sources the piles that cards have left
 */
function gainTexts(scene, sources) {
  const places = scene.piles.filter(overlapsOthers);
  const emptied = places.filter(({ name }) => sources.has(name));
  const isRowGone = (/** @type {Pile} */ { y }) =>
    places.every((pile) => pile.y !== y || !pile.cards.length);
  const count = Math.max(...scene.piles.map(({ inARow }) => inARow));
  const parts = count > 1 ? [_("{count} in a row", { count })] : [];
  if (emptied.some(({ layer }) => layer === 0)) parts.push(_("A peak is cleared"));
  else if (emptied.some(isRowGone)) parts.push(_("A row is cleared"));
  return parts;
}

/**
 * @param {Pile} pile
 * @param {Scene} scene
 */
export function isForRemoved({ name }, scene) {
  return scene.piles.some(({ pairs_to }) => pairs_to === name);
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
  // The passes are said when the stock runs out and when it is turned over, not at every draw.
  const passes = turnedOver || !stock.cards.length ? passesText(stock) : "";
  return [...parts, showsOnlyBacks ? "" : cardsText(stock), passes].filter(Boolean);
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
  if (wasHidden) return _("Turned up {card} in {pile}", values);
  return overlapsOthers(pile) ? _("{card} is free", values) : `${title}: ${values.card}`;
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
