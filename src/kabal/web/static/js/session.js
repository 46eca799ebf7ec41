/**
 * One game on the server, as the page follows it. Input is queued and never waits; one request is
 * out at a time, and it is repeated until it is answered.
 */

import { Clock } from "./clock.js";
import { Forecast } from "./forecast.js";
import { ask, Refusal } from "./transport.js";

/** @import { Batch, Command, Options, Reply, State } from "./types.js" */

const MOST_COMMANDS = 100;
const CLOCK_SAVE_MS = 5000;
const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 2000;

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
    setInterval(() => this.clock.running && this.#sync(), CLOCK_SAVE_MS);
    document.addEventListener("visibilitychange", () => this.#sync());
    addEventListener("pagehide", () => {
      this.#keepForReload();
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
      const body = route === "new" ? { ...wish, replaces: this.state.id } : wish;
      this.#adopt(await this.#insist(`${this.game}/${route}`, body), []);
    });
  }

  /** @param {Partial<Options>} changes */
  changeOptions(changes) {
    return new Promise((resolve) => {
      this.#enqueue(async () => {
        await this.#insist("options", changes);
        await this.#run(this.#newBatch([]));
        resolve(undefined);
      });
    });
  }

  /** Takes up the time and the moves that a reload cut off from the server. */
  recover() {
    const kept = JSON.parse(sessionStorage.getItem(this.game) ?? "null");
    sessionStorage.removeItem(this.game);
    if (kept?.game !== this.state.id || this.state.view.status === "won") return;
    this.clock.milliseconds = Math.max(this.clock.milliseconds, kept.elapsed);
    if (!kept.batch) return;
    this.#enqueue(async () => {
      const reply = await this.#insist(`${this.game}/commands`, kept.batch);
      if (!reply.stale) this.#queue.unshift(...kept.waiting);
      this.#adopt(reply, []);
    });
  }

  #keepForReload() {
    const waiting = this.pending.slice(this.#batch?.commands.length);
    const kept = { game: this.state.id, elapsed: this.clock.milliseconds, batch: this.#batch };
    sessionStorage.setItem(this.game, JSON.stringify({ ...kept, waiting }));
  }

  /** @param {Command | (() => Promise<void>)} entry */
  #enqueue(entry) {
    this.#queue.push(entry);
    if (!this.#working) this.#work();
    this.#listener.changed();
  }

  async #work() {
    this.#working = true;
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
        this.#batch = null;
      }
    }
    this.#working = false;
    this.#listener.changed();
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

  /**
   * Saves the clock and learns of moves made elsewhere, without holding up the player's own.
   * @param {boolean} [onlyClock]
   */
  async #sync(onlyClock = false) {
    const before = this.state;
    if (onlyClock && !this.clock.running) return;
    /** @type {Reply | null} */
    const reply = await ask(`${this.game}/commands`, this.#newBatch([]), { keepalive: true })
      // Nothing is lost with it: the next request carries the clock too.
      .catch(() => null);
    if (!reply || this.#working) return;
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
 * Repeats a request until the server answers or refuses it.
 * @param {string} path
 * @param {object} body
 * @param {Listener["trouble"]} trouble
 * @returns {Promise<Reply>}
 */
export async function insist(path, body, trouble) {
  for (let pause = FIRST_RETRY_MS; ; pause = Math.min(2 * pause, LAST_RETRY_MS)) {
    try {
      const reply = await ask(path, body);
      trouble(null);
      return reply;
    } catch (error) {
      const refused = error instanceof Refusal;
      trouble(refused ? null : /** @type {Error} */ (error).message);
      if (refused) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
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
