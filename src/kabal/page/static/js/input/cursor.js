/**
 * The keyboard's place on the table: a pile, or one card in a column. The focus rests on a pile's
 * place, which never moves. The ring is drawn apart, since cards cover both that and one another.
 */

import { make, setChildren } from "../common/dom.js";
import { isCleared, isFree, locate, overlapsOthers, pileNamed } from "../table/scene.js";
import { singleKeysAreOn } from "./shortcuts.js";

/** @import { Layout } from "../table/layout.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Point } from "../table/places.js" */
/** @import { Pile } from "../table/scene.js" */

/** The key of a stock's card that plays. It lies next to the waste's, as the card does. */
export const STOCK_CARD_KEY = "Q";

/** @typedef {Point & {pile: Pile, card: number | null, key: string}} Stop */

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
    const { layout } = this.#table;
    const scene = layout?.scene;
    if (scene && !pileNamed(scene, this.pile)) this.pile = scene.piles[0]?.name ?? "";
    const pile = scene && pileNamed(scene, this.pile);
    if (pile && this.card !== null) {
      const found = locate(scene, this.card);
      const stays = found?.pile === pile && found.card.face && pile.fan === "down";
      if (!stays) this.card = pile.fan === "aside" ? (pile.cards.at(-1)?.id ?? null) : null;
    }
    // A place that is gone hands the cursor to the nearest free card.
    if (layout && pile && isCleared(pile)) {
      const free = stopsOf(layout).filter((stop) => inField(stop.pile) && isFree(stop.pile));
      this.pile = nearest(free, layout.topBox(pile))?.pile.name ?? scene?.piles[0]?.name ?? "";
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

  /** @param {1 | -1} step through all the piles as they lie, from the top */
  sideways(step) {
    const order = this.#order();
    const here = order.findLastIndex(
      ({ pile, card }) => pile.name === this.pile && (card === null || card === this.card),
    );
    this.#goToStop(order.at((here + step) % order.length));
  }

  /** @param {0 | -1} end */
  toEnd(end) {
    this.#goToStop(this.#order().at(end));
  }

  /** @param {1 | -1} step up through a column's face-up cards, and on to the next piles */
  upwards(step) {
    const { layout } = this.#table;
    const pile = layout && pileNamed(layout.scene, this.pile);
    if (!layout || !pile) return;
    if (overlapsOthers(pile)) return this.#goToStop(inNextRow(layout, pile, step));
    const faceUp = pile.cards.filter(({ face }) => face).map(({ id }) => id);
    const stops = [null, ...(faceUp.length > 1 ? faceUp.reverse() : [])];
    const next = Math.max(0, stops.indexOf(this.card)) + step;
    if (inField(pile) && next < stops.length && (next >= 0 || !layout.handBox)) {
      this.goTo(pile.name, stops[next]);
    } else if (inField(pile) || step < 0 || pile.by_tap || layout.handBox) {
      this.#goToStop(inOtherZone(layout, pile, step));
    }
  }

  /** @param {Stop | undefined} stop */
  #goToStop(stop) {
    if (stop) this.goTo(stop.pile.name, stop.card);
  }

  /** Among overlapping places: the free cards or, from a covered one, its row. */
  #order() {
    const { layout } = this.#table;
    const here = layout && pileNamed(layout.scene, this.pile);
    if (!layout || !here) return [];
    const stops = stopsOf(layout);
    if (overlapsOthers(here) && !isFree(here)) {
      return stops.filter(({ pile }) => inField(pile) && pile.y === here.y);
    }
    const field = stops.filter(({ pile }) => inField(pile) && !isCovered(pile));
    const others = stops.filter(({ pile }) => !inField(pile));
    others.sort((a, b) => a.y - b.y || a.x - b.x);
    const order = [...others, ...field.sort((a, b) => a.x - b.x)];
    return layout.handBox ? order.sort((a, b) => tier(a.pile) - tier(b.pile)) : order;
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
    const first = layout.spots.get(this.card ?? -1) ?? layout.places.get(pile.name);
    if (!first) return;
    const top = pile.fan === "aside" ? first : layout.topBox(pile);
    Object.assign(this.#ring.style, {
      translate: `${top.x}px ${first.y}px`,
      width: `${top.width}px`,
      height: `${top.y - first.y + top.height}px`,
    });
    const usable = stopsOf(layout).filter(({ pile }) =>
      pile.by_tap
        ? pile.draws || isFree(pile)
        : pile.accepts || pile.draws || pile.lifts !== "nothing",
    );
    // Piles that share a key show it once.
    const keyed = usable.filter(
      (each) => each.key && each === usable.find(({ key }) => key === each.key),
    );
    const caps = singleKeysAreOn() ? keyed.map((stop) => cap(stop, layout)) : [];
    setChildren(this.#caps, caps);
  }
}

/** @param {Pile} pile */
function inField(pile) {
  return pile.zone === "field";
}

/** @param {Pile} pile on a table that has the hand under the thumb */
function tier(pile) {
  return ["goal", "field", "hand"].indexOf(pile.zone);
}

/** @param {Pile} pile */
function isCovered(pile) {
  return overlapsOthers(pile) && !isFree(pile);
}

/**
 * The piles that are left, and a card that lies aside from its pile, each where it is on the screen.
 * @param {Layout} layout
 * @returns {Stop[]}
 */
function stopsOf(layout) {
  return layout.scene.piles.flatMap((pile) => {
    const place = layout.places.get(pile.name);
    if (!place || isCleared(pile)) return [];
    const stop = { ...place, pile, card: null, key: pile.key };
    const card = pile.fan === "aside" ? pile.cards.at(-1)?.id : undefined;
    if (card === undefined) return [stop];
    return [stop, { ...layout.topBox(pile), pile, card, key: STOCK_CARD_KEY }];
  });
}

/**
 * @param {Stop} stop
 * @param {Layout} layout
 */
function cap({ key, x, y, pile }, layout) {
  const element = make("kbd", "", key);
  element.style.translate = `${x + layout.topBox(pile).width / 2}px ${y}px`;
  return element;
}

/**
 * @param {Stop[]} stops
 * @param {Point} point
 */
function nearest(stops, point) {
  return stops.sort((a, b) => Math.abs(a.x - point.x) - Math.abs(b.x - point.x))[0];
}

/**
 * @param {Layout} layout
 * @param {Pile} from
 * @param {1 | -1} step upwards
 */
function inOtherZone(layout, from, step) {
  const isNext = (/** @type {Pile} */ pile) =>
    layout.handBox ? tier(pile) === tier(from) - step : inField(pile) !== inField(from);
  const others = stopsOf(layout).filter(({ pile }) => isNext(pile) && !isCovered(pile));
  return nearest(others, layout.places.get(from.name) ?? layout.topBox(from));
}

/**
 * Up leads to a card that this one covers, and down to one that covers it. With none, to the hand.
 * @param {Layout} layout
 * @param {Pile} from
 * @param {1 | -1} step
 */
function inNextRow(layout, from, step) {
  const isNext = (/** @type {Stop} */ { pile }) =>
    step > 0 ? pile.covered_by.includes(from.name) : from.covered_by.includes(pile.name);
  return stopsOf(layout).find(isNext) ?? inOtherZone(layout, from, step);
}
