/** Reads keys, and the clicks of assistive technology, as commands. */

import { announce } from "./announcer.js";
import { Cursor } from "./cursor.js";
import { candidates, distinctTargets, putting, sending } from "./intents.js";
import { pileInSentence, pileText } from "./narration.js";
import { isColumn, isFoundation, pileNamed } from "./scene.js";
import { characterOf, isForPage, keyOfPile } from "./shortcuts.js";
import { isSimulated } from "./simulated.js";
import { hush } from "./toast.js";
import { _ } from "./words.js";

/** @import { Source } from "./intents.js" */
/** @import { Session } from "./session.js" */
/** @import { Table } from "./table.js" */
/** @import { Command, Scene } from "./types.js" */

export class Keyboard {
  #table;
  #session;
  #send;
  #cursor;
  /** @type {Source | null} */
  #held = null;
  /** What was typed ahead of the server. @type {{act: () => void, needsMoves: boolean}[]} */
  #typed = [];
  #acting = false;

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
      simulated = isSimulated(event);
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
    this.#catchUp();
  }

  /** Forgets what is held or typed ahead, as it was meant for another table. */
  cancel() {
    this.#typed = [];
    if (this.#held) this.#hold(null);
  }

  letGo() {
    if (!this.#held) return;
    this.#hold(null);
    announce(() => [_("Put back")]);
  }

  /**
   * Does something after all that was typed before it.
   * @param {() => void} act
   * @param {boolean} [needsMoves] whether it must also wait for the server's list of moves
   */
  inTurn(act, needsMoves = false) {
    // Now and not in its turn, or it would wipe out the refusal of a move that was typed before it.
    hush();
    this.#typed.push({ act, needsMoves });
    this.#catchUp();
  }

  #catchUp() {
    if (this.#acting) return;
    this.#acting = true;
    try {
      for (let next = this.#typed[0]; next; next = this.#typed[0]) {
        if (next.needsMoves && this.#session.busy) break;
        this.#typed.shift();
        next.act();
      }
    } finally {
      this.#acting = false;
    }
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
    else this.#play({ pile, card }, sending);
  }

  #space() {
    const { pile, card } = this.#cursor;
    this.#cursor.goTo(pile, card);
    if (pile === "s") this.#draw();
    else if (this.#held?.pile === pile) this.letGo();
    else if (this.#held) this.#put([pile]);
    else this.#pickUp({ pile, card });
  }

  /** @param {string[]} piles one pile, or all the foundations */
  #name(piles) {
    const [pile = ""] = piles;
    const source = this.#source;
    if (pile === "s") this.#draw();
    else if (source?.pile === pile) this.#play(source, sending);
    else if (source && pile !== "w") this.#put(piles);
    else if (isFoundation({ name: pile })) this.#readOut(piles);
    else {
      this.#cursor.goTo(pile);
      this.#pickUp({ pile, card: null });
    }
  }

  /** @param {string[]} names */
  #readOut(names) {
    this.inTurn(() => {
      const scene = this.#scene;
      const piles = scene.piles.filter(({ name }) => names.includes(name));
      announce(() => piles.map((pile) => pileText(pile, scene)));
    }, true);
  }

  #draw() {
    this.#hold(null);
    this.inTurn(() => this.#send({ action: "move", move: "draw" }));
  }

  /** @param {Source} source */
  #pickUp(source) {
    this.#hold(source);
    this.inTurn(() => {
      if (this.#held !== source) return;
      const scene = this.#scene;
      const cards = candidates(scene, source);
      if (cards.length === 0) {
        this.#hold(null);
        return announce(() => [_("Nothing to pick up")]);
      }
      const targets = cards.flatMap(({ id }) => distinctTargets(scene, id));
      const piles = [...new Set(targets)].map(({ name }) => pileInSentence(name)).join(", ");
      announce(() => [
        _("Picked up"),
        piles ? _("Can go to {piles}", { piles }) : _("It has nowhere to go"),
      ]);
    }, true);
  }

  /** @param {string[]} piles */
  #put(piles) {
    const source = this.#source;
    if (source) this.#play(source, (scene) => putting(scene, source, piles));
  }

  /**
   * @param {Source} source
   * @param {(scene: Scene, source: Source) => Command | null} resolve
   */
  #play(source, resolve) {
    this.#hold(null);
    this.inTurn(() => {
      const command = resolve(this.#scene, source);
      if (command) this.#send(command);
      else announce(() => [_("Nothing to pick up")]);
    }, true);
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
