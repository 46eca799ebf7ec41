/**
 * One game at the host, as the page follows it. Input is queued and never waits; one request is
 * out at a time, and it is repeated until it is answered.
 */

import { _ } from "../common/words.js";
import { variantOf } from "../table/scene.js";
import { Clock } from "./clock.js";
import { Forecast } from "./forecast.js";
import { ask, askUntilAnswered, Refusal } from "./transport.js";
import { MOST_COMMANDS, newId } from "./unsent.js";

/** @import { Batch, Command, Options, Reply, State } from "../common/types.js" */
/** @import { Unsent } from "./unsent.js" */

const QUIET_MS = 5000;
const NOT_MADE = _("Your last moves were not made.");
export const LEFTOVERS_LOST = _(
  "Some moves from a window that was closed could not be kept, so they may be missing.",
);

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(reply: Reply, commands: Command[]) => void} answered
 * @property {(message: string) => void} refused
 * @property {(message: string) => void} lost
 * @property {(message: string | null) => void} trouble null once it is over
 * @property {() => void} recovered all that was done during the trouble has reached the server
 */

export class Session {
  clock = new Clock();
  #forecast = new Forecast();
  /** Commands and other requests, in the order given. @type {(Command | (() => Promise<void>))[]} */
  #queue = [];
  /** @type {Batch | null} */
  #batch = null;
  #working = false;
  #paused = false;
  /** The requests for another game that are not answered yet. @type {Set<() => Promise<void>>} */
  #replacements = new Set();
  /** Changes of options that are not confirmed yet. @type {Partial<Options>[]} */
  #choices = [];
  /** What keeps requests from getting through. @type {string | null} */
  #obstacle = null;
  #isRecovering = false;
  #isCollecting = false;
  #isStored = true;
  #unsent;
  #mayReopen = true;
  #quiet = 0;
  #otherTabs;
  /** Rises when another game comes to the table. */
  gamesShown = 0;
  #listener;

  /**
   * @param {string} game
   * @param {Reply} opening
   * @param {Unsent} unsent
   * @param {Listener} listener
   */
  constructor(game, opening, unsent, listener) {
    const { state } = opening;
    this.game = game;
    this.state = state;
    this.#unsent = unsent;
    this.#listener = listener;
    this.#forecast.learn(opening, -1);
    const unheard = state.view.status === "won" ? 0 : unsent.timeOf(state.id);
    this.clock.milliseconds = Math.max(state.elapsed_ms, unheard);
    this.#runClock();
    this.#otherTabs = new BroadcastChannel(`kabal:${game}`);
    this.#otherTabs.onmessage = () => this.#sync();
    this.#otherTabs.postMessage(null);
    this.#syncWhenQuiet();
    addEventListener("online", () => this.#sync());
    addEventListener("kabal:synced", () => this.#sync());
    document.addEventListener("visibilitychange", () => this.#sync());
    addEventListener("pagehide", () => {
      this.#storeUnsent();
      this.#sync();
    });
  }

  get busy() {
    return this.#working;
  }

  get paused() {
    return this.#paused;
  }

  set paused(paused) {
    this.#paused = paused;
    this.#runClock();
    this.#storeUnsent();
  }

  get hasSolver() {
    return !variantOf(this.state.view.table).lacks.includes("solver");
  }

  /** The commands that the server has yet to confirm. */
  get pending() {
    const waiting = this.#queue.filter((entry) => typeof entry !== "function");
    return [...(this.#batch?.commands ?? []), ...waiting];
  }

  scene() {
    return this.#forecast.scene(this.state, this.pending);
  }

  /** The options that are not confirmed yet. @returns {Partial<Options>} */
  get chosen() {
    return Object.assign({}, ...this.#choices);
  }

  get options() {
    return { ...this.state.options, ...this.chosen };
  }

  /** @param {Command} command */
  send(command) {
    // The cards in view are about to go. Only a draw means the same in the game that comes.
    if (this.#replacements.size && (this.#obstacle || !isDraw(command))) {
      this.#listener.refused(_("That move was not made, as another game is on its way."));
      this.#listener.changed();
    } else {
      this.#enqueue(command);
    }
  }

  /** Waits until the server has answered everything that was asked of it so far. */
  confirmed() {
    return new Promise((resolve) => this.#enqueue(async () => resolve(undefined)));
  }

  /** Has the host confirm the table that is shown, or put another there. Moves wait for this. */
  confirmTable() {
    // A deal from the build is nobody's game yet.
    const query = this.state.id ? "" : dealQuery(this.state);
    this.#enqueue(async () => {
      const reply = await this.#ask(`${this.game}/open`, { query });
      const { id, revision } = reply.state;
      const isSame = revision === this.state.revision && (query !== "" || id === this.state.id);
      if (isSame) this.state = { ...this.state, id };
      this.#adopt({ ...reply, stale: !isSame }, []);
    });
  }

  /**
   * Asks for another game in place of this one.
   * @param {"new" | "resume" | "scoring"} route
   * @param {object} request
   */
  replaceGame(route, request) {
    const replace = async () => {
      await this.#sync(true);
      const body = { ...request, replaces: this.state.id };
      const reply = this.#ask(`${this.game}/${route}`, body);
      this.#adopt(await reply.finally(() => this.#replacements.delete(replace)), []);
    };
    this.#replacements.add(replace);
    this.#enqueue(replace);
  }

  /** @param {Partial<Options>} changes */
  changeOptions(changes) {
    this.#choices.push(changes);
    this.#enqueue(async () => {
      try {
        await this.#ask("options", changes);
        await this.#run(this.#newBatch([]));
      } finally {
        this.#choices.shift();
      }
    });
    return this.confirmed();
  }

  /** A phone can end a page without warning, so this is done at every change. */
  #storeUnsent() {
    // What follows a request for another game is not meant for this one.
    const ahead = [...this.#replacements].map((each) => Math.max(0, this.#queue.indexOf(each)));
    const waiting = this.#queue.slice(0, ahead[0]).filter((entry) => typeof entry !== "function");
    const batch = { ...(this.#batch ?? this.#newBatch([])), elapsed_ms: this.clock.milliseconds };
    const incomplete = this.pending.length > batch.commands.length + waiting.length;
    const options = this.#choices.length ? this.chosen : undefined;
    const deal = batch.game_id ? undefined : dealQuery(this.state);
    const record = { batch, waiting, options, deal, incomplete };
    this.#isStored = this.#unsent.store(record) && !incomplete;
    if (this.#obstacle) this.#trouble(this.#obstacle);
  }

  /** @param {string | null} obstacle */
  #trouble = (obstacle) => {
    this.#obstacle = obstacle;
    if (obstacle) this.#isRecovering = true;
    const kept = document.documentElement.dataset.offline
      ? _("Your last moves are waiting.")
      : _("Your moves are kept on this device until they can be sent.");
    const fate = this.#isStored ? kept : _("Keep this page open, or your last moves will be lost.");
    this.#listener.trouble(obstacle && `${obstacle} ${fate}`);
  };

  /** @param {string} message says that some moves are lost */
  #lost(message) {
    this.#isRecovering = false;
    this.#listener.lost(message);
  }

  /** @param {Command | (() => Promise<void>)} entry */
  #enqueue(entry) {
    this.#queue.push(entry);
    if (!this.#working) this.#work();
    this.#storeUnsent();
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
        const cause = error instanceof Refusal ? [error.message] : [];
        if (this.pending.length) this.#lost([...cause, NOT_MADE].join(" "));
        else cause.forEach(this.#listener.refused);
        // The moves that follow were aimed at a table that will not come.
        this.#queue = this.#queue.filter((entry) => typeof entry === "function");
        this.#batch = null;
        refused = true;
      }
    }
    this.#working = false;
    this.#storeUnsent();
    this.#listener.changed();
    if (refused || this.#isRecovering) this.#sync();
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
    const { id: game_id, revision } = this.state;
    return { id: newId(), game_id, revision, elapsed_ms: this.clock.milliseconds, commands };
  }

  /** @param {Batch} batch */
  async #run(batch) {
    this.#batch = batch;
    this.#storeUnsent();
    const reply = await this.#ask(`${this.game}/commands`, batch);
    this.#batch = null;
    this.#adopt(reply, batch.commands);
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  #ask(path, body) {
    return askUntilAnswered(path, body, this.#trouble);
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
    if (!before.id || (onlyClock && !this.clock.running)) return;
    /** @type {Reply | Error} */
    const reply = await ask(`${this.game}/commands`, this.#newBatch([]), { keepalive: true })
      // Nothing is lost with it: the next request carries the clock too.
      .catch((error) => error);
    if (this.#working) return;
    const isForgotten = reply instanceof Refusal && reply.status === 401 && before.revision === 0;
    if (isForgotten && this.#mayReopen) return this.#reopen();
    if (reply instanceof Error) {
      if (this.state !== before || document.hidden) return;
      if (reply instanceof Refusal) return this.#listener.trouble(reply.message);
      this.#storeUnsent();
      return this.#trouble(reply.message);
    }
    this.#mayReopen = true;
    this.#trouble(null);
    // Opening the table gives the whole of its news, and notes that it has been told.
    if (reply.stale && reply.messages.length && !document.hidden) this.confirmTable();
    else if (this.state === before) this.#adopt(reply, []);
    // Two answers crossed, and only a third can tell which was the later.
    else if (reply.stale) this.#sync();
    await this.#collectLeftovers();
  }

  /** Another window may have been closed before it could send its moves. */
  async #collectLeftovers() {
    if (this.#isCollecting) return;
    if (this.#unsent.hasLeftovers) {
      this.#isCollecting = true;
      const isWhole = await this.#unsent.sendLeftovers(this.#trouble);
      if (!isWhole) this.#lost(LEFTOVERS_LOST);
      await this.#sync();
      this.#isCollecting = false;
    }
    if (!this.#isRecovering || this.#obstacle || this.#working) return;
    this.#isRecovering = false;
    this.#listener.recovered();
  }

  /** The server forgets a visitor who has made no move in a day. Deal them the same again. */
  #reopen() {
    // Without cookies this would never end.
    this.#mayReopen = false;
    const query = dealQuery(this.state);
    this.#enqueue(async () => this.#adopt(await this.#ask(`${this.game}/open`, { query }), []));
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
    // follow the player's own request for a new one.
    const stillMeant = (/** @type {Command | Function} */ entry) =>
      typeof entry === "function" || (isDraw(entry) && !reply.stale);
    const dropped = reply.stale ? [...commands, ...this.pending] : [];
    if (dropped.length && !this.#unsent.wereSentByOthers(dropped)) {
      this.#lost(`${_("The game had moved on in another window.")} ${NOT_MADE}`);
    }
    if (foreign) this.#queue = this.#queue.filter(stillMeant);
    if (state.id !== before.id) this.gamesShown += 1;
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
    const { revision, view } = this.state;
    this.clock.run(revision > 0 && view.status !== "won" && !this.#paused);
  }
}

/** @param {State} state */
function dealQuery({ number, settings, scoring }) {
  const variant = scoring === "vegas" ? { ...settings, scoring } : settings;
  const parameters = Object.entries(number ? { ...variant, deal: number } : variant);
  return parameters.map((pair) => pair.join("=")).join("&");
}

/** @param {Command} command */
function isDraw(command) {
  return command.action === "move" && command.move === "draw";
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
