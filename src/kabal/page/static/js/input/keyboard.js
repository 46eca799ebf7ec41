/** Reads keys, and the clicks of assistive technology, as commands. */

import { _ } from "../common/words.js";
import { announce } from "../speech/announcer.js";
import { pileInSentence, pileText } from "../speech/narration.js";
import { distinctTargets, isColumn, isFoundation, pileNamed, sceneOf } from "../table/scene.js";
import { Cursor } from "./cursor.js";
import { isScreenReaderPress } from "./screen-reader-press.js";
import { characterOf, isForPage, keyOfPile } from "./shortcuts.js";

/** @import { Session } from "../session/session.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Command } from "../common/types.js" */
/** @import { Scene } from "../table/scene.js" */

/** @typedef {{pile: string, card: number | null}} Source without a card, whichever fits */

export class Keyboard {
  #table;
  #session;
  #send;
  #cursor;
  /** @type {Source | null} */
  #held = null;

  /** @type {Record<string, () => void>} */
  #steps = {
    ArrowLeft: () => this.#cursor.sideways(-1),
    ArrowRight: () => this.#cursor.sideways(1),
    ArrowUp: () => this.#cursor.upwards(1),
    ArrowDown: () => this.#cursor.upwards(-1),
    Home: () => this.#cursor.toEnd(0),
    End: () => this.#cursor.toEnd(-1),
  };

  /**
   * @param {Table} table
   * @param {Session} session
   * @param {(command: Command) => void} send
   */
  constructor(table, session, send) {
    this.#table = table;
    this.#session = session;
    this.#send = send;
    this.#cursor = new Cursor(table);
    const { element } = table;
    document.addEventListener("keydown", (event) => {
      if (!isForPage(event) || !this.#read(event)) return;
      event.preventDefault();
      this.#markHeld();
    });
    // Some browsers click a button when Space comes up, whatever became of its going down.
    element.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    let simulated = false;
    element.addEventListener("pointerdown", (event) => {
      simulated = isScreenReaderPress(event);
      if (this.#held && !simulated) this.#hold(null);
    });
    element.addEventListener("click", ({ detail, target }) => {
      if ((detail !== 0 && !simulated) || target === element) return;
      this.#cursor.adopt(target);
      this.#enter();
    });
  }

  /** Catches up with the session. */
  update() {
    this.#cursor.update();
    if (this.#held) this.#markHeld();
  }

  /** Forgets what is held, as it was meant for another table. */
  cancel() {
    if (this.#held) this.#hold(null);
  }

  letGo() {
    if (!this.#held) return;
    this.#hold(null);
    announce(() => [_("Put back")]);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key was the table's
   */
  #read(event) {
    const { key, target, repeat, shiftKey } = event;
    const onTable = target instanceof Node && this.#table.element.contains(target);
    const step = this.#steps[key];
    const acts = onTable && (key === "Enter" || key === " ");
    // A click may have left the focus on some other card.
    if (key in this.#steps || acts) this.#cursor.adopt(target);
    if (step) {
      const source = this.#source;
      if (onTable) step();
      else this.#cursor.goTo(this.#cursor.pile);
      // The card that was chosen in the held pile stays chosen.
      if (source && source.card !== null && source.pile !== this.#cursor.pile) this.#held = source;
      return true;
    }
    if (acts) {
      if (!repeat) key === "Enter" ? this.#enter() : this.#space();
      return true;
    }
    const piles = this.#pilesUnder(characterOf(event));
    if (piles.length && !repeat) shiftKey ? this.#readOut(piles) : this.#name(piles);
    return piles.length > 0;
  }

  /** @param {string} character */
  #pilesUnder(character) {
    const { piles } = this.#scene;
    const pile = piles.find(({ name }) => keyOfPile(name) === character);
    if (!pile) return [];
    return (isFoundation(pile) ? piles.filter(isFoundation) : [pile]).map(({ name }) => name);
  }

  get #scene() {
    return this.#table.layout?.scene ?? this.#session.scene();
  }

  /** What is held. With the cursor on a card of the held pile, it is that card. */
  get #source() {
    const { pile, card } = this.#cursor;
    return this.#held?.pile === pile && this.#held.card === null ? { pile, card } : this.#held;
  }

  #enter() {
    const { pile, card } = this.#cursor;
    this.#cursor.goTo(pile, card);
    if (pile === "s") this.#draw();
    else if (this.#held && this.#held.pile !== pile) this.#put([pile]);
    else this.#play({ pile, card });
  }

  #space() {
    const { pile, card } = this.#cursor;
    this.#cursor.goTo(pile, card);
    if (pile === "s") this.#draw();
    else if (this.#held?.pile === pile) this.letGo();
    else if (this.#held) this.#put([pile]);
    else if (candidates(this.#scene, { pile, card }).length) this.#pickUp({ pile, card });
    else announce(() => [_("Nothing to pick up")]);
  }

  /** @param {string[]} piles one pile, or all the foundations */
  #name(piles) {
    const [pile = ""] = piles;
    const source = this.#source;
    if (pile === "s") this.#draw();
    else if (source?.pile === pile) this.#play(source);
    else if (source && pile !== "w") this.#put(piles);
    else if (isFoundation({ name: pile })) this.#readOut(piles);
    else {
      this.#cursor.goTo(pile);
      this.#pickUp({ pile, card: null });
    }
  }

  /** The table once all that was done so far is confirmed. */
  async #confirmedScene() {
    if (this.#session.busy) await this.#session.confirmed();
    return sceneOf(this.#session.state.view.table);
  }

  /** @param {string[]} names */
  async #readOut(names) {
    const scene = await this.#confirmedScene();
    const piles = scene.piles.filter(({ name }) => names.includes(name));
    announce(() => piles.map((pile) => pileText(pile, scene)));
  }

  #draw() {
    this.#hold(null);
    this.#send({ action: "move", move: "draw" });
  }

  /**
   * An empty pile is held too, so that keys pair in the same way however fast they are typed.
   * @param {Source} source
   */
  async #pickUp(source) {
    this.#hold(source);
    const scene = await this.#confirmedScene();
    if (this.#held !== source) return;
    const cards = candidates(scene, source);
    if (cards.length === 0) return announce(() => [_("Nothing to pick up")]);
    const targets = cards.flatMap(({ id }) => distinctTargets(scene, id));
    const piles = [...new Set(targets)].map(({ name }) => pileInSentence(name)).join(", ");
    announce(() => [
      _("Picked up"),
      piles ? _("Can go to {piles}", { piles }) : _("It has nowhere to go"),
    ]);
  }

  /** @param {string[]} piles */
  #put(piles) {
    const source = this.#source;
    if (source) this.#play(source, piles);
  }

  /**
   * @param {Source} source
   * @param {string[]} [piles] where it may go; without them, to its best place
   */
  #play({ pile: source, card }, piles) {
    this.#hold(null);
    this.#send(piles ? { action: "drop", card, piles, source } : { action: "tap", card, source });
  }

  /** @param {Source | null} source */
  #hold(source) {
    this.#held = source;
    this.#markHeld();
  }

  #markHeld() {
    const source = this.#source;
    const scene = this.#scene;
    const pile = source && pileNamed(scene, source.pile);
    const cards = source ? candidates(scene, source) : [];
    // A forecast leaves the cards that it has covered unlocked.
    const lead = pile && isColumn(pile) ? cards[0] : cards.at(-1);
    const elements = lead ? this.#table.run(lead.id).map(({ element }) => element) : [];
    this.#table.mark("picked", elements);
  }
}

/**
 * The cards that may be meant, the longest run first.
 * @param {Scene} scene
 * @param {Source} source
 */
function candidates(scene, { pile, card }) {
  const cards = pileNamed(scene, pile)?.cards ?? [];
  return cards.filter(({ id, locked }) => (card === null ? !locked : id === card));
}
