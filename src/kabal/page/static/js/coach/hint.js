/** The hint for one position: a plan, which stays for as long as it is followed. */

import { ROOT } from "../common/site.js";
import { _ } from "../common/words.js";
import { startsOnDevice } from "../session/hosts.js";
import { movesIn, planMarks } from "../table/plan-marks.js";
import { askCoach, NOTICEABLE_MS } from "./ask.js";
import { timesMade } from "./following.js";

/** @import { Speech } from "./panel.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Hint as Answer, PlanStep, State } from "../common/types.js" */

export class Hint {
  /** @type {Speech | null} */
  speech = null;
  /** The position asked about, once the player's moves are confirmed. @type {State | null} */
  about = null;
  failed = false;
  /** @type {PlanStep[]} */
  #steps = [];
  #movesMade = 0;
  #asking = new AbortController();

  /** The steps that remain. */
  get marks() {
    return planMarks(this.#steps, this.#movesMade);
  }

  get movesInAll() {
    return movesIn(this.#steps);
  }

  get movesLeft() {
    return this.movesInAll - this.#movesMade;
  }

  /**
   * @param {Session} session
   * @param {() => void} changed
   */
  async ask(session, changed) {
    const { signal } = this.#asking;
    const say = (/** @type {Speech} */ speech) => {
      this.speech = speech;
      changed();
    };
    const text = startsOnDevice
      ? _("The hint is on its way.")
      : _("The hint comes when your moves have been sent …");
    const timer = setTimeout(() => say({ text, quiet: true }), NOTICEABLE_MS);
    await session.confirmed();
    clearTimeout(timer);
    const { state } = session;
    this.about = state;
    if (signal.aborted || state.view.status === "won") return;
    await askCoach(`${session.game}/hint`, state, signal, {
      waiting: (text) => say({ text, quiet: true }),
      answered: (answer) => say(this.#learn(answer, session.game) ?? noWayForward(state)),
      failed: (text) => {
        this.failed = true;
        say({ text, offers: [{ label: _("Ask again"), action: "hint" }] });
      },
    });
  }

  cancel() {
    this.#asking.abort();
  }

  /**
   * Carries the plan over to a new position, if that is on its way and not its end.
   * @param {State} state
   */
  followTo(state) {
    const [next] = this.marks;
    const made = next && this.about ? timesMade(this.about, next.arrow, state, next.count) : 0;
    this.#movesMade += made;
    this.about = state;
    return made > 0 && this.movesLeft > 0;
  }

  /**
   * @param {Answer} answer
   * @param {string} game
   * @returns {Speech | null}
   */
  #learn({ arrow, why, steps, caution, tip, sees_all: seesAll }, game) {
    if (!arrow) return null;
    // A server of an earlier release gives only the next move.
    this.#steps = steps ?? [{ arrow, count: 1, base: null }];
    const link = tip ? { text: tip.advice, href: `${ROOT}${game}/rules#${tip.anchor}` } : undefined;
    return { text: why ?? "", caution: caution ?? "", link, seesAll };
  }
}

/**
 * @param {State} state
 * @returns {Speech}
 */
function noWayForward({ view }) {
  const lookBack = [
    { label: _("Undo"), action: "way-out" },
    { label: _("Review"), action: "review" },
  ];
  const offers = [...(view.step > 0 ? lookBack : []), { label: _("New game"), action: "new" }];
  return { text: _("There is no way forward in sight."), offers, isStuck: true };
}
