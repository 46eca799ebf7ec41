/** Tells from the piles that changed whether a move was made, as a tap does not say. */

import { planOf } from "../table/scene.js";

/** @import { Arrow, State } from "../common/types.js" */

/**
 * @param {State} before
 * @param {Arrow} arrow
 * @param {State} after
 * @param {number} [most] how many times the move may have been made
 * @returns {number} how many times it was, and 0 if anything else happened
 */
export function timesMade(before, { source, card, target }, after, most = 1) {
  const times = after.view.move_count - before.view.move_count;
  if (after.id !== before.id || times < 1 || times > most) return 0;
  const { piles, stock } = before.view.table;
  const plan = planOf(before.view.table);
  const ends = target ? [source, target] : [source, ...stock.targets];
  const fits = piles.every(({ name, cards }, index) => {
    const now = after.view.table.piles[index]?.cards ?? [];
    if (name === source && card !== null) return now.length === cards.indexOf(card);
    // A finished run, or a pair, goes on to the goal by itself.
    const sweptUp = plan[name]?.zone === "goal" && now.length > cards.length + 1;
    if (String(now) !== String(cards)) return ends.includes(name) || sweptUp;
    return name !== source && name !== target;
  });
  return fits ? times : 0;
}
