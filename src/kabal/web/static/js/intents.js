/** Keys name piles, and commands name cards. The server's list of moves says which card fits. */

import { isFoundation, pileNamed } from "./scene.js";

/** @import { Card, Command, Scene } from "./types.js" */

/** @typedef {{pile: string, card: number | null}} Source without a card, whichever fits */

/**
 * The cards that may be meant, the longest run first.
 * @param {Scene} scene
 * @param {Source} source
 */
export function candidates(scene, { pile, card }) {
  const cards = pileNamed(scene, pile)?.cards ?? [];
  return cards.filter(({ id, locked }) => (card === null ? !locked : id === card));
}

/**
 * Sends up the top card if it can go, or else the longest run that has somewhere to go.
 * @param {Scene} scene
 * @param {Source} source
 * @returns {Command | null} null for an empty pile
 */
export function sending(scene, source) {
  const tapOf = (/** @type {Card} */ { id }) => scene.moves[id]?.tap ?? "";
  const cards = candidates(scene, source);
  const card =
    cards.find((each) => isFoundation({ name: tapOf(each) })) ??
    cards.find(tapOf) ??
    cards[0] ??
    pileNamed(scene, source.pile)?.cards.at(-1);
  return card ? { action: "tap", card: card.id, source: source.pile } : null;
}

/**
 * A move that cannot be made is sent too, so that the server says why not.
 * @param {Scene} scene
 * @param {Source} source
 * @param {string[]} piles where it may go
 * @returns {Command | null} null for an empty pile
 */
export function putting(scene, source, piles) {
  const cards = candidates(scene, source);
  const fits = (/** @type {Card} */ { id }) =>
    scene.moves[id]?.targets.some((name) => piles.includes(name));
  const card = cards.find(fits) ?? cards.at(-1) ?? pileNamed(scene, source.pile)?.cards.at(-1);
  if (!card) return null;
  // The refusal is about the first pile, and the card's own suit is the one that the player meant.
  const likeness = (/** @type {string} */ name) => {
    const top = pileNamed(scene, name)?.cards.at(-1);
    return top ? 2 * Number(top.face?.[1] === card.face?.[1]) : 1;
  };
  const ordered = piles.toSorted((a, b) => likeness(b) - likeness(a));
  return { action: "drop", card: card.id, piles: ordered, source: source.pile };
}

/**
 * Where a card may go. Empty piles of one kind are alike, so only the first of them is named.
 * @param {Scene} scene
 * @param {number} card
 */
export function distinctTargets(scene, card) {
  const piles = (scene.moves[card]?.targets ?? []).flatMap((name) => pileNamed(scene, name) ?? []);
  return piles.filter(
    (pile) =>
      pile.cards.length ||
      pile === piles.find(({ name, cards }) => name[0] === pile.name[0] && !cards.length),
  );
}
