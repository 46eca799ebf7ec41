/**
 * Keeps what the server has not confirmed yet, so that it outlasts the page. Each page has a record
 * of its own, and sends those of the pages that are gone.
 */

import { sleep } from "../common/sleep.js";
import { readStored, store, storedKeys } from "../common/storage.js";
import { askUntilAnswered, Refusal } from "./transport.js";

/** @import { Batch, Command, Options } from "../common/types.js" */

export const MOST_COMMANDS = 100;
const ROLL_CALL_MS = 200;

/**
 * @typedef {object} Leftover
 * @property {Batch} batch its id and revision make it safe to send again, from any tab
 * @property {Command[]} waiting what follows, if the batch still fits
 * @property {Partial<Options>} [options]
 * @property {string} [deal] the link to a deal that was shown before the host had made it a game
 * @property {boolean} [incomplete] there were also moves for a game that had yet to be dealt
 */

export class Unsent {
  #game;
  #key;
  /** The commands in this page's record. @type {Command[]} */
  #stored = [];
  #rollCall;

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
    this.#key = `unsent:${game}:${newId()}`;
    // Web Locks would tell which pages are open, but are missing on plain http.
    this.#rollCall = new BroadcastChannel(`kabal:roll-call:${game}`);
    this.#rollCall.addEventListener("message", ({ data }) => {
      if (data === null) this.#rollCall.postMessage(this.#key);
    });
  }

  /**
   * Whether another page has sent all of these, as it does for one that lay frozen.
   * @param {Command[]} commands
   */
  wereSentByOthers(commands) {
    return this.#wasTakenOver && commands.every((command) => this.#stored.includes(command));
  }

  get #wasTakenOver() {
    return this.#stored.length > 0 && readStored(this.#key) === null;
  }

  get hasLeftovers() {
    return this.#otherKeys().length > 0;
  }

  /**
   * @param {Leftover} record
   * @returns {boolean} whether the browser has stored it
   */
  store(record) {
    const { game_id, elapsed_ms } = record.batch;
    const hasClock = store(`clock:${this.#game}`, { game_id, elapsed_ms });
    const isNeeded = hasMoves(record) || Object.keys(record.options ?? {}).length > 0;
    const commands = [...record.batch.commands, ...record.waiting];
    if (commands.length && this.#wasTakenOver) return this.wereSentByOthers(commands);
    const stored = store(this.#key, isNeeded ? record : null);
    this.#stored = stored ? commands : [];
    return isNeeded ? stored : hasClock;
  }

  /**
   * The time on an earlier page's clock, which the server may not have heard.
   * @param {string} gameId
   * @returns {number}
   */
  timeOf(gameId) {
    const clock = readStored(`clock:${this.#game}`);
    return clock?.game_id === gameId ? clock.elapsed_ms : 0;
  }

  /**
   * Sends what closed pages have left.
   * @param {(message: string | null) => void} trouble
   * @returns {Promise<boolean>} whether all of their moves reached the game
   */
  async sendLeftovers(trouble) {
    let isWhole = true;
    for (const key of await this.#abandonedKeys()) {
      const record = readStored(key);
      if (record?.batch && !(await this.#send(key, record, trouble))) isWhole = false;
      store(key, null);
    }
    return isWhole;
  }

  #otherKeys() {
    return storedKeys(`unsent:${this.#game}`).filter((key) => key !== this.#key);
  }

  async #abandonedKeys() {
    const keys = new Set(this.#otherKeys());
    if (keys.size === 0) return keys;
    const strike = (/** @type {MessageEvent} */ { data }) => keys.delete(data);
    this.#rollCall.addEventListener("message", strike);
    this.#rollCall.postMessage(null);
    await sleep(ROLL_CALL_MS);
    this.#rollCall.removeEventListener("message", strike);
    return keys;
  }

  /**
   * @param {string} key
   * @param {Leftover} record
   * @param {(message: string | null) => void} trouble
   */
  async #send(key, record, trouble) {
    let { batch, waiting } = record;
    try {
      if (!batch.game_id) {
        const opening = askUntilAnswered(`${this.#game}/open`, { query: record.deal }, trouble);
        batch = { ...batch, game_id: (await opening).state.id };
      }
      for (;;) {
        const { stale, state } = await askUntilAnswered(`${this.#game}/commands`, batch, trouble);
        if (stale && batch.commands.length + waiting.length) return false;
        if (!waiting.length) return !record.incomplete;
        // Two pages may be at this together, and the same id makes their batches one.
        const id = `${batch.id.split("_")[0]}_${waiting.length}`;
        const commands = waiting.slice(0, MOST_COMMANDS);
        batch = { ...batch, id, revision: state.revision, commands };
        waiting = waiting.slice(MOST_COMMANDS);
        store(key, { ...record, batch, waiting });
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return !hasMoves(record);
    } finally {
      if (record.options)
        await askUntilAnswered("options", record.options, trouble).catch(() => {});
    }
  }
}

/** crypto.randomUUID is missing on plain http, which is how a phone reaches a home server. */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** @param {Leftover} record */
function hasMoves({ batch, waiting, incomplete }) {
  return batch.commands.length + waiting.length > 0 || Boolean(incomplete);
}
