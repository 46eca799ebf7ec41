/** The moves that the coach last made of a plan. One Undo takes them back, and one Redo returns. */

/** @import { Command } from "../common/types.js" */
/** @import { Session } from "../session/session.js" */

export class PlayedPlan {
  /** @type {{plan: object, id: string, from: number, to: number} | null} */
  #played = null;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {object} plan one of whose moves is about to be sent */
  add(plan) {
    const { id, view } = this.#session.state;
    const last = this.#played;
    const from = last?.plan === plan && last.to === view.step ? last.from : view.step;
    this.#played = { plan, id, from, to: view.step + 1 };
  }

  /**
   * @param {Command} command the player's own
   * @returns {Command}
   */
  widen(command) {
    const { state, pending } = this.#session;
    const { action } = command;
    if (action !== "undo" && action !== "redo") this.#played = null;
    if (this.#played?.id !== state.id || pending.some((each) => each.action !== "move")) {
      return command;
    }
    const { from, to } = this.#played;
    const [start, end] = action === "undo" ? [to, from] : [from, to];
    return state.view.step + pending.length === start ? { action: "jump", step: end } : command;
  }
}
