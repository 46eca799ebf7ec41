/**
 * Stops the clock and hides the cards. The veil is a modal dialog, so no key and no screen reader
 * reaches the table. A game stays paused through a reload, and in the browser's other tabs.
 */

import { find } from "../common/dom.js";
import { readStored, store } from "../common/storage.js";
import { characterOf } from "../input/shortcuts.js";

/** @import { Session } from "../session/session.js" */

// The second half of a double-click must not play the card that comes to light under it.
const DEAF_MS = 350;

/** @type {HTMLDialogElement} */
const veil = find("#pause");

export class Pause {
  #session;
  #halt;
  #key;
  #gamesShown = -1;

  /**
   * @param {Session} session
   * @param {() => void} halt puts back what is held, and stops what plays by itself
   */
  constructor(session, halt) {
    this.#session = session;
    this.#halt = halt;
    this.#key = `paused:${session.game}`;
    veil.addEventListener("click", ({ detail }) => {
      if (detail > 1) return;
      this.#end();
      if (detail) document.body.animate({ pointerEvents: ["none", "none"] }, DEAF_MS);
    });
    veil.addEventListener("keydown", (event) => {
      const { altKey, ctrlKey, metaKey, repeat } = event;
      event.stopPropagation();
      if (repeat) event.preventDefault();
      else if (characterOf(event) === "P" && !(altKey || ctrlKey || metaKey)) this.#end();
    });
    veil.addEventListener("cancel", () => this.#end());
    veil.addEventListener("close", () => veil.open || this.#end());
    addEventListener("storage", ({ key }) => key?.endsWith(this.#key) && this.#followStored());
  }

  begin() {
    if (this.#show(true)) store(this.#key, this.#session.state.id);
  }

  #followStored() {
    this.#show(readStored(this.#key) === this.#session.state.id);
  }

  /** Catches up with the session, where a queued move may have won or another game have come. */
  update() {
    const { state, gamesShown } = this.#session;
    // Another game must not start the clock while the player is away.
    if (gamesShown !== this.#gamesShown && !this.#session.paused) this.#followStored();
    if (state.view.status === "won") this.#end();
    this.#gamesShown = gamesShown;
  }

  #end() {
    if (this.#show(false)) store(this.#key, null);
  }

  /**
   * @param {boolean} paused
   * @returns {boolean} whether that is a change
   */
  #show(paused) {
    const session = this.#session;
    if (paused === session.paused || (paused && session.state.view.status === "won")) return false;
    session.paused = paused;
    // In this order, the dialog can give the focus back to the card that had it.
    if (paused) {
      this.#halt();
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      veil.showModal();
    }
    document.body.classList.toggle("paused", paused);
    if (!paused) veil.close();
    return true;
  }
}
