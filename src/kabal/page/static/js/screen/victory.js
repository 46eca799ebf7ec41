/** Leads from a win to its celebration, and from a touch to its summary. */

import { find, motionIsWelcome, setText } from "../common/dom.js";
import { sleep } from "../common/sleep.js";
import { _ } from "../common/words.js";
import { characterOf, isForPage } from "../input/shortcuts.js";
import { ask } from "../session/transport.js";
import { announce } from "../speech/announcer.js";
import { cascade } from "./cascade.js";
import { fillSummary } from "./summary.js";

/** @import { Victory } from "../common/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Table } from "../table/table.js" */

/** Input as early as this was meant for the game. */
const STRAY_MS = 700;
/** The summary waits so long for the host, and then opens with what the page knows. */
const PATIENCE_MS = 2000;
/** Undo, the list of keys and reading aloud still work. */
const WORKING_KEYS = ["U", "?", "S", "T"];
const ENDING_KEY = /^(.|Enter|Escape|Backspace|Arrow.*)$/;

/** @type {HTMLDialogElement} */
const dialog = find("#victory");
const button = find('[data-action="summary"]');

export class Celebration {
  /** Whether the summary is about to open. */
  isOpening = false;
  #session;
  #table;
  #changed;
  /** The id of the game, if it stands won. */
  #win = "";
  /** Rises whenever a win comes or goes, as Undo lets one game be won twice. */
  #turn = 0;
  #isDue = false;
  /** @type {Victory | null} */
  #merits = null;
  /** @type {Promise<void> | null} */
  #asking = null;
  /** @type {HTMLElement | null} */
  #cards = null;
  #startedAt = 0;
  #heldKey = "";
  /** What was left with the focus at the win, and so is not what a key means. @type {unknown} */
  #leftFocused;

  /**
   * @param {Session} session
   * @param {Table} table
   * @param {() => void} changed called when `isOpening` changes
   */
  constructor(session, table, changed) {
    this.#session = session;
    this.#table = table;
    this.#changed = changed;
    // A screen reader's press goes to a card, and not to what lies over it.
    table.element.addEventListener("click", (event) => this.#press(event), true);
    addEventListener("keydown", (event) => this.#keyDown(event), true);
    // Were the summary to open under a key that is down, that key would press its button.
    addEventListener("keyup", ({ code }) => this.#cards && code === this.#heldKey && this.open());
  }

  /** Catches up with the session. */
  update() {
    const { state, pending } = this.#session;
    const isUndone = pending.some(({ action }) => action === "undo");
    const win = state.view.status === "won" && !isUndone ? state.id : "";
    if (win === this.#win) return;
    this.#win = win;
    this.#turn += 1;
    this.#isDue = Boolean(win);
    this.#merits = this.#asking = null;
    this.#stop();
    dialog.close();
    button.hidden = true;
  }

  /** Begins, if a win has been waiting for the cards to come to rest. */
  begin() {
    if (!this.#isDue) return;
    if (!motionIsWelcome()) return void this.open();
    this.#isDue = false;
    this.#ask();
    this.#cards = cascade(this.#table);
    this.#cards.onclick = (event) => this.#press(event);
    this.#startedAt = performance.now();
    this.#leftFocused = document.activeElement;
    this.#offer();
    announce(() => [button.textContent ?? ""]);
  }

  /** Ends the celebration, and shows the summary. */
  async open() {
    const turn = this.#turn;
    if (!this.#win || this.isOpening) return;
    this.#isDue = false;
    this.isOpening = true;
    this.#changed();
    await Promise.race([this.#ask(), sleep(PATIENCE_MS)]);
    if (turn === this.#turn) {
      this.#stop();
      this.#offer();
      fillSummary(this.#session, this.#merits);
      if (!document.querySelector("dialog[open]")) dialog.showModal();
      // By the next time, an option or another device may have changed the answer.
      this.#asking = null;
    }
    this.isOpening = false;
    this.#changed();
  }

  /** The answer takes the whole history to work out, so no move carries it. */
  #ask() {
    const [turn, session] = [this.#turn, this.#session];
    this.#asking ??= ask(`${session.game}/victory?game_id=${session.state.id}`)
      .catch(() => null)
      .then((merits) => {
        if (turn !== this.#turn) return;
        if (merits) this.#merits = merits;
        else this.#asking = null;
        if (dialog.open) fillSummary(session, this.#merits);
      });
    return this.#asking;
  }

  #offer() {
    const byTouch = matchMedia("(pointer: coarse)").matches;
    const goOn = byTouch ? _("You won! Tap to go on") : _("You won! Click or press a key to go on");
    setText(button, this.#cards ? goOn : _("See the result"));
    button.hidden = !this.#win || this.#isDue;
  }

  #stop() {
    this.#cards?.remove();
    this.#cards = null;
    this.#heldKey = "";
  }

  get #isListening() {
    return performance.now() - this.#startedAt > STRAY_MS;
  }

  /** @param {Event} event */
  #press(event) {
    if (!this.#cards) return;
    event.stopPropagation();
    if (this.#isListening) this.open();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key, code, repeat, target } = event;
    if (!this.#cards || !isForPage(event) || !ENDING_KEY.test(key)) return;
    const isOnButton = target instanceof Element && target.matches("button:not(#table *), a");
    const presses = isOnButton && target !== this.#leftFocused && (key === "Enter" || key === " ");
    if (presses || WORKING_KEYS.includes(characterOf(event))) return;
    event.preventDefault();
    event.stopPropagation();
    if (!repeat && this.#isListening) this.#heldKey = code;
  }
}
