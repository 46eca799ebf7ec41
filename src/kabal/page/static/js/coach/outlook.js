/** What the all-seeing search knows of the position on the table. */

import { askCoach } from "./ask.js";
import { timesMade } from "./following.js";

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
    if (!next || !timesMade(this.about, next, state)) return false;
    this.about = state;
    this.solution = rest;
    return true;
  }
}
