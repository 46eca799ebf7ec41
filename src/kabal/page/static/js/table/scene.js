/** Turns the server's view into a scene, and finds things in one. */

import { find } from "../common/dom.js";

/** @import { CardMoves, PilePlan, StockView, TableView, VariantPlan } from "../common/types.js" */

/**
 * @typedef {{id: number, face: string | null, locked: boolean, dimmed?: boolean}} Card
 *
 * @typedef {Record<string, PilePlan>} Plan What is fixed about a variant's piles, by name.
 * @typedef {PilePlan & Contents} Pile
 *
 * @typedef {object} Contents
 * @property {string} name
 * @property {Card[]} cards
 * @property {string} takes
 * @property {boolean} unsure Changed by a move that the server has yet to confirm.
 * @property {number | null} passesLeft On the stock, where they are counted.
 * @property {number} inARow On the pile that cards are played to, where that scores.
 *
 * @typedef {object} Scene What is drawn: a table view, with unconfirmed moves shown.
 * @property {Pile[]} piles
 * @property {Record<number, CardMoves>} moves
 * @property {StockView} stock
 * @property {[number, number]} longestColumn
 */

/** @type {Record<string, VariantPlan> | undefined} */
let variants;

/** @param {TableView} view */
export function variantOf({ variant }) {
  variants ??= JSON.parse(find("#plans").textContent ?? "");
  return /** @type {VariantPlan} */ (variants?.[variant]);
}

/** @param {TableView} view */
export function planOf(view) {
  return variantOf(view).piles;
}

/**
 * @param {TableView} view
 * @param {Plan} [plan] the piles that it lacks are left out
 * @returns {Scene}
 */
export function sceneOf(view, plan = planOf(view)) {
  const planned = view.piles.filter(({ name }) => name in plan);
  const piles = planned.map(({ name, cards, faces, liftable, takes }) => ({
    .../** @type {PilePlan} */ (plan[name]),
    name,
    takes,
    unsure: false,
    passesLeft: plan[name]?.draws ? view.stock.passes_left : null,
    inARow: plan[name]?.accepts ? view.in_a_row : 0,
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
 * Where a card may go. Of empty piles that are alike, only the first is named, and none from
 * one free cell to another.
 * @param {Scene} scene
 * @param {number} card
 */
export function distinctTargets(scene, card) {
  const piles = (scene.moves[card]?.targets ?? []).flatMap((name) => pileNamed(scene, name) ?? []);
  const source = locate(scene, card)?.pile;
  const isNew = (/** @type {Pile} */ pile) =>
    !(pile.zone === "hand" && pile.like === source?.like) &&
    pile === piles.find(({ like, cards }) => like === pile.like && !cards.length);
  return piles.filter((pile) => pile.cards.length || isNew(pile));
}

/**
 * The pile that a press draws from, and the one that it is drawn to. A game may lack either.
 * @param {Scene} scene
 */
export function stockAndWaste(scene) {
  const stock = scene.piles.find((pile) => pile.draws);
  return { stock, waste: stock && pileNamed(scene, stock.turns_to) };
}

/**
 * @param {Scene} scene
 * @param {PilePlan["zone"]} zone
 */
export function pilesIn(scene, zone) {
  return scene.piles.filter((pile) => pile.zone === zone);
}

/**
 * Whether putting a card here is an attempt at a move, which is made or refused with a reason.
 * @param {Pile} pile
 */
export function isTarget(pile) {
  return (pile.accepts || pile.zone !== "hand") && !isCleared(pile);
}

/**
 * In a pile that awaits the server's word, the player gets the benefit of the doubt.
 * @param {{card: Card, pile: Pile, index: number}} spot
 */
export function canLift({ card, pile, index }) {
  if (!pile.unsure || pile.lifts === "nothing") return !card.locked;
  return index === pile.cards.length - 1 || (pile.lifts === "run" && card.face !== null);
}

/**
 * Whether a pile's top card can be picked up.
 * @param {Pile} pile
 */
export function isFree(pile) {
  const card = pile.cards.at(-1);
  return card !== undefined && canLift({ card, pile, index: pile.cards.length - 1 });
}

/**
 * Whether the plan says that a pile, as it lies now, takes a card.
 * @param {Pile} pile
 * @param {Card} card
 */
export function fits({ cards, fits }, { face }) {
  const top = cards.length ? cards.at(-1)?.face?.charAt(0) : "";
  return top !== undefined && face !== null && Boolean(fits[top]?.includes(face.charAt(0)));
}

/**
 * Whether a card leaves only together with another. One that is not seen yet may well do so.
 * @param {{card: Card, pile: Pile}} spot
 */
export function needsPartner({ card: { face }, pile }) {
  return pile.pairs_to !== "" && (face === null || face.charAt(0) in pile.fits);
}

/** @param {Pile} pile */
export function overlapsOthers(pile) {
  return pile.layer > 0 || pile.covered_by.length > 0;
}

/**
 * Such a place is gone with its cards, so that those under it can be seen and reached.
 * @param {Pile} pile
 */
export function isCleared(pile) {
  return pile.cards.length === 0 && overlapsOthers(pile);
}
