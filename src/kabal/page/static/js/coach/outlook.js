/** What the all-seeing search knows of the position on the table. */

import { planOf } from "../table/scene.js";
import { askCoach } from "./ask.js";

/** @import { Arrow, State, Verdict, WayBack } from "../common/types.js" */

export class Outlook {
  /** @type {Verdict | null} */
  verdict = null;
  /** @type {Arrow[]} */
  solution = [];
  /** @type {WayBack | null} */
  wayBack = null;
  waiting = "";
  failure = "";
  #asking = new AbortController();

  /** @param {State} about */
  constructor(about) {
    this.about = about;
  }

  /**
   * @param {string} game
   * @param {() => void} changed
   */
  ask(game, changed) {
    const learn = (/** @type {Partial<Outlook>} */ news) => {
      Object.assign(this, news);
      changed();
    };
    askCoach(`${game}/outlook`, this.about, this.#asking.signal, {
      waiting: (waiting) => learn({ waiting }),
      answered: (answer, name) => learn(name === "WayBack" ? { wayBack: answer } : answer),
      failed: (failure) => learn({ failure }),
    });
  }

  cancel() {
    this.#asking.abort();
  }

  /**
   * Carries the solution over to a new position, if that is where its next move leads.
   * @param {State} state
   */
  followTo(state) {
    const [next, ...rest] = this.solution;
    if (!next || !leadsTo(this.about, next, state)) return false;
    this.about = state;
    this.solution = rest;
    return true;
  }
}

/**
 * Tells from the piles that changed, since a tap does not say which move it became.
 * @param {State} before
 * @param {Arrow} arrow
 * @param {State} after
 */
function leadsTo(before, { source, card, target }, after) {
  if (after.id !== before.id || after.view.move_count !== before.view.move_count + 1) return false;
  const { piles, stock } = before.view.table;
  const plan = planOf(before.view.table);
  const ends = target ? [source, target] : [source, ...stock.targets];
  return piles.every(({ name, cards }, index) => {
    const now = after.view.table.piles[index]?.cards ?? [];
    if (name === source && card !== null) return now.length === cards.indexOf(card);
    // A finished run, or a pair, goes on to the goal by itself.
    const sweptUp = plan[name]?.zone === "goal" && now.length > cards.length + 1;
    if (String(now) !== String(cards)) return ends.includes(name) || sweptUp;
    return name !== source && name !== target;
  });
}
