/** Turns the server's view into a scene, and finds things in one. */

/** @import { CardMoves, StockView, TableView } from "../common/types.js" */

/**
 * @typedef {{id: number, face: string | null, locked: boolean, dimmed?: boolean}} Card
 *
 * @typedef {object} Pile
 * @property {string} name
 * @property {Card[]} cards
 * @property {string} takes
 * @property {boolean} unsure Changed by a move that the server has yet to confirm.
 *
 * @typedef {object} Scene What is drawn: a table view, with unconfirmed moves shown.
 * @property {Pile[]} piles
 * @property {Record<number, CardMoves>} moves
 * @property {StockView} stock
 * @property {[number, number]} longestColumn
 */

/**
 * @param {TableView} view
 * @returns {Scene}
 */
export function sceneOf(view) {
  const piles = view.piles.map(({ name, cards, faces, liftable, takes }) => ({
    name,
    takes,
    unsure: false,
    cards: cards.map((id, index) => ({
      id,
      face: faces[index - (cards.length - faces.length)] ?? null,
      locked: index < cards.length - liftable,
      dimmed: view.dims_locked && index < cards.length - liftable,
    })),
  }));
  return { piles, moves: view.moves, stock: view.stock, longestColumn: view.longest_column };
}

/**
 * @param {Scene} scene
 * @param {string} name
 */
export function pileNamed(scene, name) {
  return scene.piles.find((pile) => pile.name === name);
}

/**
 * Returns a card with the cards on it, and the pile they lie in.
 * @param {Scene} scene
 * @param {number} id
 * @returns {{pile: Pile, card: Card, run: Card[]} | null}
 */
export function locate(scene, id) {
  for (const pile of scene.piles) {
    const index = pile.cards.findIndex((card) => card.id === id);
    const card = pile.cards[index];
    if (card) return { pile, card, run: pile.cards.slice(index) };
  }
  return null;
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

/** @param {{name: string}} pile */
export const isColumn = (pile) => pile.name[0] === "t";

/** @param {{name: string}} pile */
export const isFoundation = (pile) => pile.name[0] === "f";
