/** The fair hint for one position. */

import { _ } from "../common/words.js";
import { startsOnDevice } from "../session/hosts.js";
import { askCoach, NOTICEABLE_MS } from "./ask.js";

/** @import { Speech } from "./panel.js" */
/** @import { Session } from "../session/session.js" */
/** @import { State } from "../common/types.js" */

export class Hint {
  /** @type {Speech | null} */
  speech = null;
  /** The position asked about, once the player's moves are confirmed. @type {State | null} */
  about = null;
  failed = false;
  #asking = new AbortController();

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
      answered: ({ arrow, why, sees_all: seesAll }) =>
        say(arrow ? { text: why, arrow, seesAll } : noWayForward(state)),
      failed: (text) => {
        this.failed = true;
        say({ text, offers: [{ label: _("Ask again"), action: "hint" }] });
      },
    });
  }

  cancel() {
    this.#asking.abort();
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
  return { text: _("There is no way forward in sight."), offers };
}
