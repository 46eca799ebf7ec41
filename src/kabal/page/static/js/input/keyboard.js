/** Reads keys, and the clicks of assistive technology, as commands. */

import { _, cardName } from "../common/words.js";
import { announce } from "../speech/announcer.js";
import { pileInSentence, pileText } from "../speech/narration.js";
import {
  distinctTargets,
  fits,
  isFree,
  isTarget,
  needsPartner,
  overlapsOthers,
  pileNamed,
  sceneOf,
} from "../table/scene.js";
import { Cursor, STOCK_CARD_KEY } from "./cursor.js";
import { isScreenReaderPress } from "./screen-reader-press.js";
import { characterOf, isForPage } from "./shortcuts.js";

/** @import { Table } from "../table/table.js" */
/** @import { Command, TableView } from "../common/types.js" */
/** @import { Pile, Scene } from "../table/scene.js" */

/** @typedef {{pile: string, card: number | null}} Source without a card, whichever fits */

/**
 * @typedef {object} Session A game, or an attempt at an exercise.
 * @property {{view: {table: TableView}}} state
 * @property {boolean} busy
 * @property {() => Scene} scene
 * @property {() => Promise<unknown>} confirmed
 */

export class Keyboard {
  #table;
  #session;
  #send;
  #cursor;
  #asksWhere;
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
   * @param {(cards: number[]) => boolean} [asksWhere] whether to pick up what would be sent away
   */
  constructor(table, session, send, asksWhere = () => false) {
    this.#asksWhere = asksWhere;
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
    let byScreenReader = false;
    element.addEventListener("pointerdown", (event) => {
      byScreenReader = isScreenReaderPress(event);
      if (this.#held && !byScreenReader) this.#hold(null);
    });
    element.addEventListener("click", ({ detail, target }) => {
      if ((detail !== 0 && !byScreenReader) || target === element) return;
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
    const character = characterOf(event);
    const piles = pilesKeyed(this.#scene, character);
    if (piles.length && !repeat) shiftKey ? this.#readOut(piles) : this.#name(piles, character);
    return piles.length > 0;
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
    if (this.#draws(pile, card)) this.#draw();
    else if (pileNamed(this.#scene, pile)?.by_tap) this.#pairOrPlay(pile);
    else if (this.#held && this.#held.pile !== pile) this.#put([pile]);
    else this.#play({ pile, card });
  }

  #space() {
    const { pile, card } = this.#cursor;
    this.#cursor.goTo(pile, card);
    const mayLift = candidates(this.#scene, { pile, card }).length > 0;
    if (this.#draws(pile, card)) this.#draw();
    else if (pileNamed(this.#scene, pile)?.by_tap) this.#pairOrPlay(pile);
    else if (this.#held?.pile === pile) this.letGo();
    else if (this.#held) this.#put([pile]);
    else if (mayLift) this.#pickUp({ pile, card });
    else announce(() => [_("Nothing to pick up")]);
  }

  /**
   * @param {Pile[]} piles those that share a key
   * @param {string} key
   */
  #name(piles, key) {
    const pile = /** @type {Pile} */ (piles[0]);
    const source = this.#source;
    // One free cell is as good as another, so the key of a full one finds an empty one.
    const alike = this.#scene.piles.filter(
      ({ zone, like }) => zone === "hand" && like === pile.like,
    );
    if (pile.draws && key === pile.key) this.#draw();
    else if (pile.by_tap && pile.lifts !== "nothing") {
      this.#cursor.goTo(pile.name, pile.draws ? pile.cards.at(-1)?.id : null);
      this.#pairOrPlay(pile.name);
    } else if (source?.pile === pile.name) this.#play(source);
    else if (source && isTarget(pile)) this.#put([...piles, ...alike].map(({ name }) => name));
    else if (piles.length > 1 || pile.lifts === "nothing") this.#readOut(piles);
    else {
      this.#cursor.goTo(pile.name);
      this.#pickUp({ pile: pile.name, card: null });
    }
  }

  /**
   * Whether a key here draws. On a card that plays from the stock it does not.
   * @param {string} name
   * @param {number | null} card
   */
  #draws(name, card) {
    return pileNamed(this.#scene, name)?.draws && card === null;
  }

  /**
   * Does what a tap does. A card that is no partner to the one held is picked up in its place.
   * @param {string} name
   */
  #pairOrPlay(name) {
    const pile = /** @type {Pile} */ (pileNamed(this.#scene, name));
    const [card, held] = [pile.cards.at(-1), this.#held];
    const first = held && pileNamed(this.#scene, held.pile)?.cards.at(-1);
    const source = { pile: name, card: null };
    if (held?.pile === name) return this.letGo();
    if (!card || !isFree(pile) || !needsPartner({ card, pile })) return this.#play(source);
    if (first) this.#put([name]);
    if (!first || (first.face && card.face && !fits(pile, first))) this.#pickUp(source);
  }

  /** The table once all that was done so far is confirmed. */
  async #confirmedScene() {
    if (this.#session.busy) await this.#session.confirmed();
    return sceneOf(this.#session.state.view.table);
  }

  /** @param {Pile[]} piles */
  async #readOut(piles) {
    const scene = await this.#confirmedScene();
    announce(() => piles.flatMap(({ name }) => pileNamed(scene, name) ?? []).map(pileText));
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
    const pile = /** @type {Pile} */ (pileNamed(scene, source.pile));
    if (pile.pairs_to) {
      // Its face may not have been known when the key was pressed.
      if (!cards.some((card) => needsPartner({ card, pile }))) return this.#play(source);
      const partners = targets.map((each) => cardName(each.cards.at(-1)?.face ?? "")).join(", ");
      const pairs = partners ? _("Pairs with {partners}", { partners }) : _("It has no partner");
      return announce(() => [_("Picked up"), pairs]);
    }
    const piles = [...new Set(targets)].map(pileInSentence).join(", ");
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
    const meant = candidates(this.#scene, { pile: source, card }).map(({ id }) => id);
    if (!piles && this.#asksWhere(meant)) return void this.#pickUp({ pile: source, card });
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
    const lead = pile?.lifts === "run" ? cards[0] : cards.at(-1);
    const elements = lead ? this.#table.run(lead.id).map(({ element }) => element) : [];
    this.#table.mark("picked", elements);
  }
}

/**
 * The piles that a key names. Of overlapping places it is the last that is left, which covers the rest.
 * @param {Scene} scene
 * @param {string} key
 */
function pilesKeyed(scene, key) {
  const piles = scene.piles.filter(
    (pile) => key && (pile.key === key || (pile.fan === "aside" && key === STOCK_CARD_KEY)),
  );
  if (!piles.some(overlapsOthers)) return piles;
  const left = piles.filter(({ cards }) => cards.length);
  return (left.length ? left : piles).slice(-1);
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
