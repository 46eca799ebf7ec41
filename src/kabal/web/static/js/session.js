/**
 * One game on the server, as the page follows it. Input is queued and never waits; one request is
 * out at a time, and it is repeated until it is answered.
 */

import { Clock } from "./clock.js";
import { Forecast } from "./forecast.js";
import { ask, insist, Refusal } from "./transport.js";
import { keepUnsent, takeUnsent } from "./unsent.js";

/** @import { Batch, Command, Options, Reply, State } from "./types.js" */

const MOST_COMMANDS = 100;
const QUIET_MS = 5000;

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(reply: Reply, commands: Command[]) => void} answered
 * @property {(message: string) => void} refused
 * @property {(message: string | null) => void} trouble null once it is over
 */

export class Session {
  clock = new Clock();
  #forecast = new Forecast();
  /** Commands and other requests, in the order given. @type {(Command | (() => Promise<void>))[]} */
  #queue = [];
  /** @type {Batch | null} */
  #batch = null;
  #working = false;
  #recovering = false;
  #quiet = 0;
  #otherTabs;
  #listener;

  /**
   * @param {string} game
   * @param {Reply} opening
   * @param {Listener} listener
   */
  constructor(game, opening, listener) {
    const { state } = opening;
    this.game = game;
    this.state = state;
    this.#listener = listener;
    this.#forecast.learn(opening, -1);
    this.clock.milliseconds = state.elapsed_ms;
    this.#runClock();
    this.#otherTabs = new BroadcastChannel(`kabal:${game}`);
    this.#otherTabs.onmessage = () => this.#sync();
    this.#otherTabs.postMessage(null);
    this.#syncWhenQuiet();
    addEventListener("online", () => this.#sync());
    document.addEventListener("visibilitychange", () => this.#sync());
    addEventListener("pagehide", () => {
      this.#keepUnsent();
      this.#sync();
    });
  }

  get busy() {
    return this.#working;
  }

  /** The commands that the server has yet to confirm. */
  get pending() {
    const waiting = this.#queue.filter((entry) => typeof entry !== "function");
    return [...(this.#batch?.commands ?? []), ...waiting];
  }

  scene() {
    return this.#forecast.scene(this.state, this.pending);
  }

  /** @param {Command} command */
  send(command) {
    this.#enqueue(command);
  }

  /** Waits until the server has answered everything that was asked of it so far. */
  confirmed() {
    return new Promise((resolve) => this.#enqueue(async () => resolve(undefined)));
  }

  /**
   * Asks for another game in place of this one.
   * @param {"new" | "resume"} route
   * @param {object} wish
   */
  replaceGame(route, wish) {
    this.#enqueue(async () => {
      await this.#sync(true);
      const body = { ...wish, replaces: this.state.id };
      this.#adopt(await this.#insist(`${this.game}/${route}`, body), []);
    });
  }

  /** @param {Partial<Options>} changes */
  changeOptions(changes) {
    this.#enqueue(async () => {
      await this.#insist("options", changes);
      await this.#run(this.#newBatch([]));
    });
    return this.confirmed();
  }

  /** Takes up the time and the moves that a page did not get to the server before it closed. */
  recover() {
    const kept = takeUnsent(this.game, this.state.id);
    if (!kept || this.state.view.status === "won") return;
    this.clock.milliseconds = Math.max(this.clock.milliseconds, kept.elapsed);
    if (kept.batch.commands.length + kept.waiting.length === 0) return;
    this.#recovering = true;
    keepUnsent(this.game, kept);
    this.#enqueue(async () => {
      const reply = await this.#insist(`${this.game}/commands`, kept.batch).finally(() => {
        this.#recovering = false;
      });
      if (!reply.stale) this.#queue.unshift(...kept.waiting);
      this.#adopt(reply, []);
    });
  }

  /** A phone can end a page without warning, so this is done at every change. */
  #keepUnsent() {
    if (this.#recovering) return;
    const batch = this.#batch ?? this.#newBatch([]);
    const waiting = this.pending.slice(batch.commands.length);
    keepUnsent(this.game, { batch, waiting, elapsed: this.clock.milliseconds });
  }

  /** @param {Command | (() => Promise<void>)} entry */
  #enqueue(entry) {
    this.#queue.push(entry);
    if (this.#working) this.#keepUnsent();
    else this.#work();
    this.#listener.changed();
  }

  async #work() {
    this.#working = true;
    let refused = false;
    for (let next = this.#queue[0]; next; next = this.#queue[0]) {
      try {
        if (typeof next === "function") {
          this.#queue.shift();
          await next();
        } else {
          await this.#run(this.#newBatch(this.#takeCommands()));
        }
      } catch (error) {
        if (!(error instanceof Refusal)) reportError(error);
        else this.#listener.refused(error.message);
        // The moves that follow were aimed at a table that will not come.
        if (this.#batch) this.#queue = this.#queue.filter((entry) => typeof entry === "function");
        this.#batch = null;
        refused = true;
      }
    }
    this.#working = false;
    this.#keepUnsent();
    this.#listener.changed();
    if (refused) this.#sync();
  }

  #takeCommands() {
    const end = this.#queue.findIndex((entry) => typeof entry === "function");
    const count = Math.min(end < 0 ? this.#queue.length : end, MOST_COMMANDS);
    return /** @type {Command[]} */ (this.#queue.splice(0, count));
  }

  /**
   * @param {Command[]} commands
   * @returns {Batch}
   */
  #newBatch(commands) {
    // crypto.randomUUID is missing on plain http, which is how a phone reaches a home server.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const { id: game_id, revision } = this.state;
    return { id, game_id, revision, elapsed_ms: this.clock.milliseconds, commands };
  }

  /** @param {Batch} batch */
  async #run(batch) {
    this.#batch = batch;
    this.#keepUnsent();
    const reply = await this.#insist(`${this.game}/commands`, batch);
    this.#batch = null;
    this.#adopt(reply, batch.commands);
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  #insist(path, body) {
    return insist(path, body, this.#listener.trouble);
  }

  #syncWhenQuiet() {
    clearTimeout(this.#quiet);
    this.#quiet = setTimeout(() => {
      this.#syncWhenQuiet();
      if (!document.hidden && !this.#working) this.#sync();
    }, QUIET_MS);
  }

  /**
   * Saves the clock and learns of moves made elsewhere, without holding up the player's own.
   * @param {boolean} [onlyClock]
   */
  async #sync(onlyClock = false) {
    const before = this.state;
    if (onlyClock && !this.clock.running) return;
    /** @type {Reply | Error} */
    const reply = await ask(`${this.game}/commands`, this.#newBatch([]), { keepalive: true })
      // Nothing is lost with it: the next request carries the clock too.
      .catch((error) => error);
    if (this.#working) return;
    if (reply instanceof Error) {
      if (this.state === before && !document.hidden) this.#listener.trouble(reply.message);
      return;
    }
    this.#listener.trouble(null);
    if (this.state === before) this.#adopt(reply, []);
    // Two answers crossed, and only a third can tell which was the later.
    else if (reply.stale) this.#sync();
  }

  /**
   * @param {Reply} reply
   * @param {Command[]} commands what it answers
   */
  #adopt(reply, commands) {
    const before = this.state;
    const { state } = reply;
    const foreign = reply.stale || state.id !== before.id;
    // Queued commands were aimed at a table that is no longer there, except for draws that
    // follow the player's own wish for a new one.
    const stillMeant = (/** @type {Command | Function} */ entry) =>
      typeof entry === "function" || (entry.action === "move" && !reply.stale);
    if (foreign) this.#queue = this.#queue.filter(stillMeant);
    this.state = state;
    this.#forecast.learn(reply, foreign ? -1 : sharedSteps(before, commands));
    const sameClock = state.id === before.id && state.view.status !== "won";
    if (!sameClock || state.elapsed_ms > this.clock.milliseconds) {
      this.clock.milliseconds = state.elapsed_ms;
    }
    this.#runClock();
    this.#syncWhenQuiet();
    const moved = state.id !== before.id || state.revision !== before.revision;
    if (moved && !reply.stale) this.#otherTabs.postMessage(null);
    this.#listener.changed();
    this.#listener.answered(reply, commands);
  }

  #runClock() {
    this.clock.run(this.state.revision > 0 && this.state.view.status !== "won");
  }
}

/**
 * Returns the last step of the history that these commands cannot have rewritten.
 * @param {State} before
 * @param {Command[]} commands
 */
function sharedSteps({ view }, commands) {
  if (commands.some(({ action }) => action === "jump")) return 0;
  const undos = commands.filter(({ action }) => action === "undo").length;
  const redos = commands.filter(({ action }) => action === "redo").length;
  return undos + redos === commands.length ? view.steps : Math.max(0, view.step - undos);
}
