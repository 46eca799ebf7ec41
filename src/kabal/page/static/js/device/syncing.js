/** Exchanges changes with the server: soon after one is made, and now and then for the others'. */

const AFTER_A_CHANGE_MS = 12_000;
const WHEN_IDLE_MS = 60_000;
const PATIENCE_MS = 30_000;
const LARGEST_KEPT_ALIVE = 20_000;

/** @import { Database } from "./database.js" */

export class Syncing {
  #address;
  #host;
  #database;
  #changed;
  #timer = 0;
  #dueAt = Infinity;
  /** @type {Promise<boolean>} */
  #last = Promise.resolve(true);
  isWatched = true;

  /**
   * @param {string} address
   * @param {any} host Python's `Host`
   * @param {Database} database
   * @param {() => void} changed
   */
  constructor(address, host, database, changed) {
    this.#address = address;
    this.#host = host;
    this.#database = database;
    this.#changed = changed;
  }

  /** Sets the next exchange, unless one is due sooner. */
  plan() {
    const hasNews = this.#host.has_news();
    const wait = hasNews ? AFTER_A_CHANGE_MS : WHEN_IDLE_MS;
    if (performance.now() + wait >= this.#dueAt || !(hasNews || this.isWatched)) return;
    clearTimeout(this.#timer);
    this.#dueAt = performance.now() + wait;
    this.#timer = setTimeout(() => this.now(), wait);
  }

  /** @returns {Promise<boolean>} whether the device and the server agreed in the end */
  now() {
    this.#last = this.#last.then(async () => {
      clearTimeout(this.#timer);
      this.#dueAt = Infinity;
      // With no connection, the changes wait in the saves.
      const agreed = await this.#exchange().catch(() => false);
      this.plan();
      return agreed;
    });
    return this.#last;
  }

  async #exchange() {
    for (;;) {
      const body = await this.#database.transact(() => this.#host.sync_request());
      const patience = new AbortController();
      setTimeout(() => patience.abort(), PATIENCE_MS);
      const response = await fetch(this.#address, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body,
        keepalive: !this.isWatched && body.length < LARGEST_KEPT_ALIVE,
        signal: patience.signal,
      });
      if (!response.ok) return false;
      const reply = await response.text();
      const outcome = await this.#database.transact(() => this.#host.take_in(body, reply));
      const { again, changed } = JSON.parse(outcome);
      if (changed) this.#changed();
      if (!again) return true;
    }
  }
}
