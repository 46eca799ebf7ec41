/** Draws a scene, and animates the difference from the one before. Its element then gets "drawn". */

import { Layout } from "./layout.js";
import { PileGroup } from "./pile.js";
import { locate, overlapsOthers, pileNamed, stockAndWaste } from "./scene.js";
import { spreadOnPress } from "./spread.js";
import { Sprite } from "./sprite.js";

/** @import { Spot } from "./layout.js" */
/** @import { FixedLayout } from "./places.js" */
/** @import { Pile, Scene } from "./scene.js" */

/** @typedef {{leftHanded: boolean, largeFaces: boolean, stockBelow?: boolean}} Looks */

const NOTICES_PX = 140;
const UPRIGHT = matchMedia("(orientation: portrait)");
const DEAL_MS = 520;
const DRAW_STAGGER_MS = 30;
const UPWARD_STAGGER_MS = 55;
const LONGEST_FINISH_MS = 2600;

/** For a page that has no options of its own, but came with them as marks on its root. */
export function looksOfPage() {
  const marks = document.documentElement.classList;
  return { leftHanded: marks.contains("left-handed"), largeFaces: marks.contains("large-indices") };
}

export class Table {
  /** @type {Layout | null} */
  layout = null;
  /** @type {Map<number, Sprite>} */
  #sprites = new Map();
  /** @type {Map<string, PileGroup>} */
  #groups = new Map();
  /** @type {Looks} */
  #looks = { leftHanded: false, largeFaces: false };
  #size;
  #motions = 0;
  #motionChanged;
  #fixed;

  /**
   * @param {HTMLElement} element
   * @param {object} [settings]
   * @param {() => void} [settings.motionChanged] called when cards start or stop moving
   * @param {FixedLayout} [settings.fixed] without it, the piles are fitted to the element
   */
  constructor(element, { motionChanged = () => {}, fixed } = {}) {
    this.element = element;
    element.classList.add("table");
    this.#motionChanged = motionChanged;
    this.#fixed = fixed;
    this.#size = { width: element.clientWidth, height: element.clientHeight };
    new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = element;
      if (width === this.#size.width && height === this.#size.height) return;
      this.#size = { width, height };
      if (this.layout) this.show(this.layout.scene, false);
    }).observe(element);
    if (!fixed) spreadOnPress(this);
  }

  get inMotion() {
    return this.#motions > 0;
  }

  /** @param {Looks} looks used from the next `show` */
  set looks(looks) {
    this.#looks = looks;
  }

  /**
   * @param {Scene} scene
   * @param {boolean} [animated]
   */
  show(scene, animated = true) {
    const before = this.layout;
    const unmoved = scene.piles.every(
      (pile, order) => pile.cards.length === before?.scene.piles[order]?.cards.length,
    );
    const layout = this.#arrange(scene, unmoved ? before?.spread : null);
    const delays = animated ? this.#staggers(layout) : null;
    this.#draw(layout, (spot) => (delays ? (delays.get(spot.card.id) ?? 0) : null));
  }

  /** Takes all away, so that another game's piles can be shown. */
  clear() {
    removeAllBut(new Map(), this.#sprites);
    removeAllBut(new Map(), this.#groups);
    this.layout = null;
  }

  /**
   * Lays a cramped column out over the others, until the next move or until null folds it.
   * @param {string | null} name
   */
  spread(name) {
    if (!this.layout || this.layout.spread === name) return;
    this.#draw(this.#arrange(this.layout.scene, name), () => 0);
  }

  /**
   * Shows a new game by dealing it from the stock, or else from the first pile. Ids follow the order of dealing.
   * @param {Scene} scene
   */
  deal(scene) {
    const ids = scene.piles.flatMap((pile) => pile.cards.map(({ id }) => id));
    const pack = ids.sort((a, b) => b - a).map((id) => ({ id, face: null, locked: true }));
    const { stock } = stockAndWaste(scene);
    const piles = scene.piles.map((pile) =>
      pile === (stock ?? scene.piles[0])
        ? { ...pile, cards: pack, fan: /** @type {const} */ ("none") }
        : { ...pile, cards: [] },
    );
    this.show({ ...scene, piles }, false);
    const dealt = ids.length - (stock?.cards.length ?? 0);
    this.#draw(this.#arrange(scene), ({ card }) => (Math.min(card.id, dealt) * DEAL_MS) / dealt);
  }

  /**
   * The sprites of a card and of the cards on it.
   * @param {number} id
   */
  run(id) {
    const cards = (this.layout && locate(this.layout.scene, id)?.run) ?? [];
    return cards.flatMap((card) => this.#sprites.get(card.id) ?? []);
  }

  /**
   * The spot of the card whose element this is or is part of.
   * @param {EventTarget | null} target
   */
  spotOf(target) {
    const element = target instanceof Element && target.closest(".card");
    return [...this.#sprites.values()].find((sprite) => sprite.element === element)?.spot ?? null;
  }

  /** @param {string} name */
  place(name) {
    return this.#groups.get(name)?.place;
  }

  /**
   * The element of a pile's top card, or of its empty place.
   * @param {string} name
   */
  topElement(name) {
    const top = this.layout && pileNamed(this.layout.scene, name)?.cards.at(-1);
    return top ? this.#sprites.get(top.id)?.element : this.place(name);
  }

  /**
   * Gives a class to these elements, and takes it from all others.
   * @param {string} className
   * @param {(Element | undefined)[]} elements
   */
  mark(className, elements) {
    for (const old of this.element.querySelectorAll(`.${className}`)) {
      if (!elements.includes(old)) old.classList.remove(className);
    }
    for (const element of elements) element?.classList.add(className);
  }

  /**
   * @param {Scene} scene
   * @param {string | null} [spread]
   */
  #arrange(scene, spread = null) {
    const room = { ...this.#size, ...this.#looks, isUpright: UPRIGHT.matches, fixed: this.#fixed };
    const layout = new Layout(scene, { ...room, spread });
    this.element.classList.toggle("spread", layout.spread !== null);
    this.element.classList.toggle("tall", layout.isTall);
    this.element.classList.toggle("fans-left", layout.fansLeft);
    const handHeight = layout.handBox?.height ?? 0;
    if (handHeight !== (this.layout?.handBox?.height ?? 0)) {
      this.element.parentElement?.style.setProperty("--hand-height", `${handHeight}px`);
    }
    const isLow = (/** @type {Spot} */ { card, pile, y }) =>
      overlapsOthers(pile) && !card.locked && y > room.height - NOTICES_PX;
    this.element.classList.toggle("played-low", [...layout.spots.values()].some(isLow));
    if (layout.width !== this.layout?.width) {
      this.element.style.setProperty("--card-width", `${layout.width}px`);
      this.element.style.setProperty("--card-height", `${layout.height}px`);
    }
    this.layout = layout;
    return layout;
  }

  /**
   * @param {Layout} layout
   * @param {(spot: Spot) => number | null} delayFor
   */
  #draw(layout, delayFor) {
    for (const pile of layout.scene.piles) {
      const box = layout.places.get(pile.name);
      const cards = pile.cards.map((card) => this.#sprite(card.id).element);
      if (box) this.#group(pile).show(pile, layout.scene, box, cards);
    }
    for (const [id, spot] of layout.spots) this.#sprite(id).moveTo(spot, delayFor(spot));
    removeAllBut(layout.spots, this.#sprites);
    removeAllBut(layout.places, this.#groups);
    this.element.dispatchEvent(new Event("drawn"));
  }

  /**
   * Cards that leave the stock or go up together set off one by one, lowest first.
   * @param {Layout} layout
   */
  #staggers(layout) {
    const cameFrom = (/** @type {Spot} */ spot) => this.#sprites.get(spot.card.id)?.spot?.pile;
    const arrivals = [...layout.spots.values()].filter(
      (spot) => cameFrom(spot)?.name !== spot.pile.name,
    );
    const upward = arrivals.filter((spot) => spot.pile.zone === "goal");
    const drawn = arrivals.filter((spot) => cameFrom(spot)?.draws && spot.pile.zone !== "goal");
    const upwardStep = Math.min(UPWARD_STAGGER_MS, LONGEST_FINISH_MS / upward.length);
    upward.sort((a, b) => a.index - b.index);
    /** @type {Map<number, number>} */
    const delays = new Map();
    for (const [order, { card }] of upward.entries()) delays.set(card.id, order * upwardStep);
    for (const [order, { card }] of drawn.entries()) {
      delays.set(card.id, Math.min(order, layout.scene.stock.targets.length) * DRAW_STAGGER_MS);
    }
    return delays;
  }

  /** @param {number} id */
  #sprite(id) {
    const sprite = this.#sprites.get(id) ?? new Sprite((animation) => this.#track(animation));
    this.#sprites.set(id, sprite);
    return sprite;
  }

  /** @param {Pile} pile */
  #group(pile) {
    let group = this.#groups.get(pile.name);
    if (!group) {
      group = new PileGroup(pile);
      this.#groups.set(pile.name, group);
      this.element.append(group.element);
    }
    return group;
  }

  /** @param {Animation} animation */
  #track(animation) {
    const ended = () => {
      if (--this.#motions === 0) this.#motionChanged();
    };
    animation.finished.then(ended, ended);
    if (++this.#motions === 1) this.#motionChanged();
  }
}

/**
 * Takes away what a scene no longer has, as when a card leaves a cropped table.
 * @template Key
 * @param {Map<Key, unknown>} wanted
 * @param {Map<Key, {element: Element}>} drawn
 */
function removeAllBut(wanted, drawn) {
  for (const [key, { element }] of drawn) {
    if (wanted.has(key)) continue;
    element.remove();
    drawn.delete(key);
  }
}
