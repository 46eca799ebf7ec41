/**
 * The keyboard's place on the table: a pile, or one card in a column. The focus rests on a pile's
 * place, which never moves. The ring is drawn apart, since cards cover both that and one another.
 */

import { make, setChildren } from "../common/dom.js";
import { isColumn, isFoundation, locate, pileNamed } from "../table/scene.js";
import { keyOfPile } from "./shortcuts.js";

/** @import { Layout } from "../table/layout.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Point } from "../table/places.js" */

export class Cursor {
  pile = "s";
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
    if (scene && this.card !== null) {
      const found = locate(scene, this.card);
      const stays = found?.pile.name === this.pile && found.card.face && isColumn(found.pile);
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

  /** @param {1 | -1} step through all the piles as they lie, the columns last */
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
    if (isColumn(pile) && next < stops.length) this.goTo(pile.name, stops[next]);
    else if (isColumn(pile) || step < 0) this.goTo(nearestInOtherRow(layout, pile.name));
  }

  #order() {
    const places = [...(this.#table.layout?.places ?? [])];
    const row = (/** @type {string} */ name) => Number(isColumn({ name }));
    places.sort(([a, one], [b, other]) => row(a) - row(b) || one.y - other.y || one.x - other.x);
    return places.map(([name]) => name);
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
    // Foundations that ask for no card fill themselves.
    const named = layout.scene.piles.filter((each) => !isFoundation(each) || each.takes);
    const caps = named.flatMap(({ name }) => cap(keyOfPile(name), layout.places.get(name)) ?? []);
    setChildren(this.#caps, caps);
  }
}

/**
 * @param {string | null} key
 * @param {Point} [corner]
 */
function cap(key, corner) {
  if (!key || !corner) return null;
  const element = make("kbd", "", key);
  element.style.translate = `${corner.x}px ${corner.y}px`;
  return element;
}

/**
 * @param {Layout} layout
 * @param {string} from
 */
function nearestInOtherRow({ places }, from) {
  const distance = (/** @type {string} */ name) =>
    Math.abs((places.get(name)?.x ?? 0) - (places.get(from)?.x ?? 0));
  const others = [...places.keys()].filter(
    (name) => isColumn({ name }) !== isColumn({ name: from }),
  );
  return others.sort((a, b) => distance(a) - distance(b))[0] ?? from;
}
