/**
 * The keyboard's place on the table: a pile, or one card in a column. The focus rests on a pile's
 * place, which never moves. The ring is drawn apart, since cards cover both that and one another.
 */

import { make, setChildren } from "../common/dom.js";
import { isCleared, locate, pileNamed } from "../table/scene.js";
import { singleKeysAreOn } from "./shortcuts.js";

/** @import { Layout } from "../table/layout.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Point } from "../table/places.js" */
/** @import { Pile } from "../table/scene.js" */

export class Cursor {
  pile = "";
  /** @type {number | null} */
  card = null;
  /** False while a pointer is in use: nothing is then drawn, and the focus is left alone. */
  #inUse = false;
  #ring = make("div", "ring");
  #caps = make("div", "caps");
  #layer = make("div", "keyed", this.#ring, this.#caps);
  /** The table's one stop for the Tab key. @type {HTMLElement | undefined} */
  #stop;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#layer.setAttribute("aria-hidden", "true");
    this.#layer.hidden = true;
    table.element.append(this.#layer);
    new ResizeObserver(() => this.#draw()).observe(table.element);
    addEventListener("pointerdown", () => this.#use(false), { capture: true });
    addEventListener("focusin", ({ target }) => {
      if (!(target instanceof HTMLElement) || !target.matches(":focus-visible")) return;
      this.#use(true);
      this.adopt(target);
    });
  }

  /**
   * Follows a focus that something else has moved.
   * @param {EventTarget | null} target
   */
  adopt(target) {
    if (!(target instanceof HTMLElement) || target === this.#stop) return;
    const spot = this.#table.spotOf(target);
    const pile = spot?.pile.name ?? target.dataset.pile;
    if (pile) this.goTo(pile, spot?.card.face ? spot.card.id : null);
  }

  /**
   * @param {string} pile
   * @param {number | null} [card]
   */
  goTo(pile, card = null) {
    this.pile = pile;
    this.card = card;
    this.#use(true);
    this.#moveStop();
    this.#stop?.focus({ preventScroll: true });
    this.#draw();
  }

  /** Catches up with the table, and takes in a focus whose card or button has gone. */
  update() {
    const scene = this.#table.layout?.scene;
    if (scene && !pileNamed(scene, this.pile)) this.pile = scene.piles[0]?.name ?? "";
    if (scene && this.card !== null) {
      const found = locate(scene, this.card);
      const stays = found?.pile.name === this.pile && found.card.face && found.pile.fan === "down";
      if (!stays) this.card = null;
    }
    const focused = document.activeElement;
    const hadFocus = focused === this.#stop;
    this.#moveStop();
    if (!this.#inUse) return;
    if (hadFocus || focused === document.body || focused?.closest("[hidden]")) {
      this.#stop?.focus({ preventScroll: true });
    }
    this.#draw();
  }

  /** @param {1 | -1} step through all the piles as they lie, the field last */
  sideways(step) {
    const order = this.#order();
    this.goTo(order.at((order.indexOf(this.pile) + step) % order.length) ?? this.pile);
  }

  /** @param {0 | -1} end */
  toEnd(end) {
    this.goTo(this.#order().at(end) ?? this.pile);
  }

  /** @param {1 | -1} step up through a column's face-up cards, and on to the piles above */
  upwards(step) {
    const { layout } = this.#table;
    const pile = layout && pileNamed(layout.scene, this.pile);
    if (!layout || !pile) return;
    const faceUp = pile.cards.filter(({ face }) => face).map(({ id }) => id);
    const stops = [null, ...(faceUp.length > 1 ? faceUp.reverse() : [])];
    const next = Math.max(0, stops.indexOf(this.card)) + step;
    if (inField(pile) && next < stops.length) this.goTo(pile.name, stops[next]);
    else if (inField(pile) || step < 0) this.goTo(nearestInOtherRow(layout, pile));
  }

  #order() {
    const { layout } = this.#table;
    const piles = layout ? placed(layout) : [];
    piles.sort((a, b) => Number(inField(a)) - Number(inField(b)) || a.y - b.y || a.x - b.x);
    return piles
      .filter((pile) => !isCleared(pile) || pile.name === this.pile)
      .map(({ name }) => name);
  }

  /** @param {boolean} inUse */
  #use(inUse) {
    if (inUse === this.#inUse) return;
    this.#inUse = inUse;
    this.#layer.hidden = !inUse;
    this.#draw();
  }

  #moveStop() {
    const table = this.#table;
    const stop = this.card === null ? table.place(this.pile) : table.run(this.card)[0]?.element;
    if (stop === this.#stop) return;
    if (this.#stop) this.#stop.tabIndex = -1;
    if (stop) stop.tabIndex = 0;
    this.#stop = stop;
  }

  #draw() {
    const { layout } = this.#table;
    const pile = this.#inUse && layout && pileNamed(layout.scene, this.pile);
    if (!layout || !pile) return;
    const top = layout.topBox(pile);
    const first = layout.spots.get(this.card ?? -1) ?? layout.places.get(pile.name) ?? top;
    Object.assign(this.#ring.style, {
      translate: `${top.x}px ${first.y}px`,
      height: `${top.y - first.y + top.height}px`,
    });
    const usable = placed(layout).filter(
      (each) => each.accepts || each.draws || each.lifts !== "nothing",
    );
    // Piles that share a key show it once.
    const keyed = usable.filter(
      (each) => each.key && each === usable.find(({ key }) => key === each.key),
    );
    const caps = singleKeysAreOn() ? keyed.map(cap) : [];
    setChildren(this.#caps, caps);
  }
}

/** @param {Pile} pile */
function inField(pile) {
  return pile.zone === "field";
}

/**
 * The piles, each with its corner on the screen for an x and a y.
 * @param {Layout} layout
 */
function placed({ scene, places }) {
  return scene.piles.map((pile) => ({ ...pile, ...places.get(pile.name) }));
}

/** @param {Point & {key: string}} pile */
function cap({ key, x, y }) {
  const element = make("kbd", "", key);
  element.style.translate = `${x}px ${y}px`;
  return element;
}

/**
 * @param {Layout} layout
 * @param {Pile} from
 */
function nearestInOtherRow(layout, from) {
  const distance = (/** @type {Point} */ { x }) =>
    Math.abs(x - (layout.places.get(from.name)?.x ?? 0));
  const others = placed(layout).filter(
    (pile) => inField(pile) !== inField(from) && !isCleared(pile),
  );
  return (others.sort((a, b) => distance(a) - distance(b))[0] ?? from).name;
}
