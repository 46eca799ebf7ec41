/** The player's moves in one exercise. The host keeps none, so each request carries them all. */

import { today } from "../common/calendar.js";
import { showTrouble } from "../common/toast.js";
import { Forecast } from "../session/forecast.js";
import { askUntilAnswered } from "../session/transport.js";

/** @import { Command, Exercise, Sight } from "../common/types.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(before: Sight) => void} answered
 * @property {(message: string) => void} refused
 */

export class Attempt {
  /** @type {Command[]} */
  #pending = [];
  #forecast = new Forecast();
  /** @type {Promise<void>} */
  #sending = Promise.resolve();
  #listener;

  /**
   * @param {Exercise} exercise
   * @param {Listener} listener
   */
  constructor(exercise, listener) {
    this.exercise = exercise;
    this.standing = exercise.start;
    this.#listener = listener;
    this.#forecast.learn(this, -1);
  }

  get state() {
    return this.standing.sight;
  }

  get busy() {
    return this.#pending.length > 0;
  }

  /** What names this attempt to the host. */
  get subject() {
    const { kind, key } = this.exercise;
    return { kind, key, played: this.standing.played, today: today() };
  }

  scene() {
    return this.#forecast.scene(this.state, this.#pending);
  }

  confirmed() {
    return this.#sending;
  }

  /** @param {Command} command */
  send(command) {
    this.#pending.push(command);
    if (this.#pending.length === 1) this.#sending = this.#sendAll();
    this.#listener.changed();
  }

  async #sendAll() {
    for (let command = this.#pending[0]; command; command = this.#pending[0]) {
      const before = this.standing;
      try {
        const asked = { ...this.subject, command };
        this.standing = await askUntilAnswered("exercises/move", asked, showTrouble);
      } catch (error) {
        this.#listener.refused(/** @type {Error} */ (error).message);
      }
      this.#pending.shift();
      this.#forecast.learn(this, this.state.view.step);
      if (this.standing !== before) this.#listener.answered(before.sight);
      this.#listener.changed();
    }
  }
}
