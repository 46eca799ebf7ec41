/** Notices a player who has been all the way round the stock without a move. */

import { planOf } from "../table/scene.js";

/** @import { State } from "../common/types.js" */

export class Circling {
  /** How the cards lie outside the stock and the waste. */
  #rest = "";
  #step = 0;
  /** The size of the stock when the drawing began, and now. */
  #stock = { first: 0, last: 0 };
  #turnovers = 0;
  /** @type {"not yet" | "noticed" | "dismissed"} */
  #stage = "not yet";

  get isNoticed() {
    return this.#stage === "noticed";
  }

  /**
   * Quick draws are confirmed several at a time, so not every position is met here.
   * @param {State} state
   * @param {boolean} hasPurpose whether the coach is showing the way
   */
  follow({ id, view: { table, step } }, hasPurpose) {
    const plan = planOf(table);
    const stock = table.piles.find(({ name }) => plan[name]?.turns_to);
    if (!stock) return;
    const hand = [stock.name, plan[stock.name]?.turns_to];
    const others = table.piles.filter(({ name }) => !hand.includes(name));
    const rest = [id, ...others.map(({ cards }) => cards)].join(";");
    const size = stock.cards.length;
    if (rest !== this.#rest || hasPurpose) this.#stage = "not yet";
    if (rest !== this.#rest || hasPurpose || step < this.#step) {
      this.#stock.first = size;
      this.#turnovers = 0;
    } else if (step > this.#step && size >= this.#stock.last) {
      this.#turnovers += 1;
    }
    [this.#rest, this.#step, this.#stock.last] = [rest, step, size];
    const isRound = this.#turnovers > (size <= this.#stock.first ? 0 : 1);
    if (isRound && this.#stage === "not yet") this.#stage = "noticed";
  }

  dismiss() {
    if (this.isNoticed) this.#stage = "dismissed";
  }
}
