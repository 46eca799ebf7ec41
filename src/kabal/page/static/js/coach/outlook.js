/** What the all-seeing search knows of the position on the table. */

import { movesIn, planMarks } from "../table/plan-marks.js";
import { askCoach } from "./ask.js";
import { timesMade } from "./following.js";

/** @import { Arrow, State, Stretch, Verdict, WayBack } from "../common/types.js" */

export class Outlook {
  /** @type {Verdict | null} */
  verdict = null;
  /** @type {Arrow[]} */
  solution = [];
  /** The solution gain by gain, unless the server is of an earlier release. @type {Stretch[]} */
  stretches = [];
  /** @type {WayBack | null} */
  wayBack = null;
  waiting = "";
  failure = "";
  #movesMade = 0;
  #asking = new AbortController();

  /** @param {State} about */
  constructor(about) {
    this.about = about;
  }

  /** What the next move is part of: the words, and the steps that remain. */
  get stretch() {
    let made = this.#movesMade;
    for (const { words, steps } of this.stretches) {
      const marks = planMarks(steps, made);
      if (marks.length) return { words, marks };
      made -= movesIn(steps);
    }
    return null;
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
    this.#movesMade += 1;
    return true;
  }
}
