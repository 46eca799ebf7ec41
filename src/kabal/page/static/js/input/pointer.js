/** Reads drags, taps and clicks on the table as commands. */

import { canLift, fits, isTarget, locate, needsPartner, pileNamed } from "../table/scene.js";
import { Drag } from "./drag.js";
import { isScreenReaderPress } from "./screen-reader-press.js";

/** @import { Layout, Spot } from "../table/layout.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Command } from "../common/types.js" */
/** @import { Point } from "../table/places.js" */
/** @import { Pile } from "../table/scene.js" */

const DRAG_THRESHOLD_PX = { mouse: 4, other: 9 };
// Where taps come quickly, the hand is often on its way to the next before it lets go.
const SLIP_PX = 16;
const DOUBLE_CLICK_MS = 500;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
const REASON_DELAY_MS = 300;

/**
 * @typedef {object} Press
 * @property {number} pointerId
 * @property {Point} start
 * @property {DOMRect} origin
 * @property {Pile | null} pile
 * @property {Spot | null} spot
 * @property {boolean} inFlight
 * @property {Drag | null} drag
 */

export class Input {
  #table;
  #send;
  #pageScrolls;
  #asksWhere;
  /** @type {Press | null} */
  #press = null;
  /** The card that a single click has picked out. @type {number | null} */
  #chosen = null;
  /** @type {{card: number, time: number} | null} */
  #lastClick = null;
  /** @type {{point: Point, time: number, layout: Layout | null} | null} */
  #lastTap = null;
  #reasonTimer = 0;

  /**
   * @param {Table} table
   * @param {(command: Command) => unknown} send returns a promise if the outcome shows only later
   * @param {object} [settings]
   * @param {boolean} [settings.pageScrolls] whether a touch that lifts no card may be a scroll
   * @param {(cards: number[]) => boolean} [settings.asksWhere] whether a tap only picks a card out
   */
  constructor(table, send, { pageScrolls = false, asksWhere = () => false } = {}) {
    this.#pageScrolls = pageScrolls;
    this.#asksWhere = asksWhere;
    this.#table = table;
    this.#send = send;
    const { element } = table;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", (event) => this.#lost(event));
    element.addEventListener("contextmenu", (event) => this.#press && event.preventDefault());
    element.addEventListener("touchmove", (event) => this.#holdPage(event), { passive: false });
    element.addEventListener("drawn", () => queueMicrotask(() => this.#checkChosen()));
    addEventListener("blur", () => this.cancel());
    addEventListener("focusin", () => document.querySelector("dialog[open]") && this.cancel());
  }

  /** Puts back any cards that are held or picked out. */
  cancel() {
    const drag = this.#press?.drag;
    this.#press = this.#lastTap = null;
    this.#choose(null);
    drag?.release();
    if (drag && this.#table.layout) this.#table.show(this.#table.layout.scene);
  }

  /**
   * Chromium takes a quick drag for a fling, touch-action or not, and swallows the next tap.
   * @param {Event} event
   */
  #holdPage(event) {
    const spot = this.#press?.spot;
    if (!this.#pageScrolls || (spot && canLift(spot))) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { layout, element } = this.#table;
    if (event.button !== 0 || !layout || isScreenReaderPress(event)) return;
    clearTimeout(this.#reasonTimer);
    const origin = element.getBoundingClientRect();
    const start = pointIn(origin, event);
    const resting = spotMeant(layout, start, event.pointerType);
    const pile = resting?.pile ?? layout.pileAt(start);
    // The stock answers at once, and to any finger, so that drumming on it loses no tap.
    // It waits only if the press may turn out to be a drag, a scroll or a Mac's right-click.
    if (draws(pile, resting) && !this.#pageScrolls && !event.ctrlKey) return this.#draw();
    if (this.#press?.drag && this.#press.pointerId !== event.pointerId) return;
    if (this.#press?.drag) this.cancel();
    const spot = resting ?? this.#table.spotOf(event.target);
    const inFlight = !resting;
    this.#press = { pointerId: event.pointerId, start, origin, pile, spot, inFlight, drag: null };
    if (event.isTrusted) element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    const point = pointIn(press.origin, event);
    if (!press.drag && press.spot && canLift(press.spot) && hasTravelled(press, event)) {
      this.#choose(null);
      press.drag = new Drag(this.#table, press.spot.card.id, press.start, press.inFlight);
    }
    press.drag?.follow(point);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.pointerId !== event.pointerId) return;
    const { pile, spot, drag } = press;
    const point = pointIn(press.origin, event);
    const piles = drag?.release(point) ?? [];
    this.#press = null;
    if (!drag) {
      const resting = press.inFlight ? null : spot;
      const clicks = this.#chosen !== null || event.pointerType === "mouse";
      if (draws(pile, resting)) this.#draw();
      else if (clicks && !spot?.pile.by_tap) this.#click(spot, point, event.timeStamp);
      else if (resting) this.#touch(resting, point, event.timeStamp);
    } else if (spot && piles.length) {
      this.#send({ action: "drop", card: spot.card.id, piles, source: spot.pile.name });
    } else if (this.#table.layout) {
      this.#table.show(this.#table.layout.scene);
    }
  }

  /** @param {PointerEvent} event */
  #lost(event) {
    if (this.#press?.pointerId === event.pointerId) this.cancel();
  }

  /**
   * The second half of a double tap must not play a card that the first half has only just bared,
   * nor one beside the gap that it has left.
   * @param {Spot} spot
   * @param {Point} point
   * @param {number} time
   */
  #touch(spot, point, time) {
    const last = this.#lastTap;
    if (last && time - last.time < DOUBLE_TAP_MS && distance(point, last.point) < DOUBLE_TAP_PX) {
      const before = last.layout?.spots.get(spot.card.id);
      if (!before?.card.face || !before.shows) return;
      const isHit = this.#table.layout?.spotAt(point)?.card.id === spot.card.id;
      if (spot.pile.by_tap && !(isHit && canLift(before))) return;
    }
    this.#lastTap = { point, time, layout: this.#table.layout };
    if (spot.pile.by_tap) this.#pairOrPlay(spot);
    else this.#tap(spot);
  }

  /**
   * A card that needs a partner is picked out, and leaves with the next one if the two go
   * together. If not, that one is picked out instead. Any other card is played at once.
   * @param {Spot} spot
   */
  #pairOrPlay(spot) {
    const { card, pile } = spot;
    const first = this.#table.layout?.spots.get(this.#chosen ?? -1);
    this.#choose(null);
    if (!canLift(spot) || !needsPartner(spot)) return this.#tap(spot);
    if (!first) return this.#choose(card.id);
    if (first.card.id === card.id) return;
    const source = first.pile.name;
    const drop = () =>
      this.#send({ action: "drop", card: first.card.id, piles: [pile.name], source });
    if (fits(pile, first.card) || !card.face || !first.card.face) return void drop();
    this.#choose(card.id);
    this.#reasonTimer = setTimeout(drop, REASON_DELAY_MS);
  }

  /** A card that was picked out before its face was known may need no partner after all. */
  #checkChosen() {
    const spot = this.#table.layout?.spots.get(this.#chosen ?? -1);
    if (!spot?.pile.by_tap || (canLift(spot) && needsPartner(spot))) return;
    this.#choose(null);
    if (canLift(spot)) this.#tap(spot);
  }

  /**
   * One click picks a card out. A second sends it: away if it comes quickly on the same card,
   * or to the pile that is clicked.
   * @param {Spot | null} spot
   * @param {Point} point
   * @param {number} time
   */
  #click(spot, point, time) {
    const { layout } = this.#table;
    const chosen = this.#chosen;
    const pile = spot?.pile ?? layout?.pileAt(point);
    const last = this.#lastClick;
    const double =
      last !== null && last.card === spot?.card.id && time - last.time < DOUBLE_CLICK_MS;
    this.#lastClick = spot && !double ? { card: spot.card.id, time } : null;
    this.#choose(null);
    if (spot && double) {
      this.#tap(spot);
    } else if (chosen !== null && pile && this.#isElsewhere(chosen, pile)) {
      const drop = () => this.#send({ action: "drop", card: chosen, piles: [pile.name] });
      if (spot && canLift(spot) && !this.#mayGo(chosen, pile)) {
        // It may be a change of mind, or the start of a double-click, so the reason can wait.
        this.#choose(spot.card.id);
        if (isTarget(pile)) this.#reasonTimer = setTimeout(drop, REASON_DELAY_MS);
      } else {
        this.#lastClick = null;
        drop();
      }
    } else if (spot && !canLift(spot)) {
      this.#tap(spot);
    } else if (spot && chosen !== spot.card.id) {
      this.#choose(spot.card.id);
    }
  }

  /**
   * @param {number} card
   * @param {Pile} pile
   */
  #isElsewhere(card, { name }) {
    return this.#table.layout?.spots.get(card)?.pile.name !== name;
  }

  /**
   * Only the server can tell if a card fits on a pile that awaits its word.
   * @param {number} card
   * @param {Pile} pile
   */
  #mayGo(card, pile) {
    const { scene, spots } = /** @type {Layout} */ (this.#table.layout);
    if (scene.moves[card]?.targets.includes(pile.name)) return true;
    return isTarget(pile) && (spots.get(card)?.pile.unsure || pileNamed(scene, pile.name)?.unsure);
  }

  /** @param {Spot} spot */
  #tap({ card, pile }) {
    if (this.#asksWhere([card.id])) return this.#choose(card.id);
    const scene = this.#table.layout?.scene;
    const settled = !scene?.piles.some((each) => each.unsure);
    const sent = this.#send({ action: "tap", card: card.id, source: pile.name });
    const shown = this.#table.layout?.scene;
    if (shown && locate(shown, card.id)?.pile.name !== pile.name) return;
    for (const sprite of this.#table.run(card.id)) {
      if (settled && !(sent instanceof Promise)) sprite.shake();
      else sprite.nudge();
    }
  }

  #draw() {
    this.#lastTap = null;
    this.#choose(null);
    this.#send({ action: "move", move: "draw" });
  }

  /** @param {number | null} chosen */
  #choose(chosen) {
    clearTimeout(this.#reasonTimer);
    this.#chosen = chosen;
    const run = chosen === null ? [] : this.#table.run(chosen);
    const elements = run.map((sprite) => sprite.element);
    this.#table.mark("chosen", elements);
  }
}

/**
 * A finger on the felt just beside a free card means that card, where taps play the game or the
 * table is tall. It takes none down from the goal.
 * @param {Layout} layout
 * @param {Point} point
 * @param {string} pointerType
 */
function spotMeant(layout, point, pointerType) {
  const spot = layout.spotAt(point);
  if (spot || pointerType === "mouse") return spot;
  const [pile, near] = [layout.pileAt(point), layout.freeSpotNear(point)];
  if (!near || (pile && (pile.fan !== "down" || pile !== near.pile))) return null;
  return near.pile.by_tap || (layout.isTall && near.pile.zone !== "goal") ? near : null;
}

/**
 * A press anywhere on the stock draws, but for on a card that plays from it.
 * @param {Pile | null} pile
 * @param {Spot | null} spot
 */
function draws(pile, spot) {
  return pile?.draws && !(spot && pile.lifts !== "nothing" && spot.card === pile.cards.at(-1));
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
function hasTravelled({ start, origin, spot }, event) {
  const usual = DRAG_THRESHOLD_PX[event.pointerType === "mouse" ? "mouse" : "other"];
  const threshold = spot?.pile.by_tap ? SLIP_PX : usual;
  return distance(start, pointIn(origin, event)) > threshold;
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * @param {DOMRect} origin
 * @param {PointerEvent} event
 */
function pointIn(origin, event) {
  return { x: event.clientX - origin.left, y: event.clientY - origin.top };
}
