/** Cards under a pointer. Pointer events only record; the next frame paints. */

/** @import { Sprite } from "../table/sprite.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Point } from "../table/places.js" */

// In card widths. On a phone, a card that is put back this near home still touches its neighbour.
const PUT_BACK_WITHIN = 0.25;

export class Drag {
  #table;
  #card;
  #grips;
  #pointer;
  #frame = 0;
  /** @type {string | undefined} */
  #target;

  /**
   * @param {Table} table
   * @param {number} card
   * @param {Point} grabbedAt
   * @param {boolean} inFlight whether it was caught on its way, rather than where it belongs
   */
  constructor(table, card, grabbedAt, inFlight) {
    this.#table = table;
    this.#card = card;
    this.#pointer = grabbedAt;
    const run = table.run(card);
    const cornerOf = (/** @type {Sprite} */ sprite) =>
      (!inFlight && sprite.spot) || sprite.seenAt();
    // A spread column folds, to show where the run can go, and the run gathers under the pointer.
    const [before = grabbedAt] = run.map(cornerOf);
    table.spread(null);
    const [after = grabbedAt] = run.map(cornerOf);
    this.#grips = run.map((sprite, order) => {
      const { x, y } = cornerOf(sprite);
      sprite.pickUp(order);
      return {
        sprite,
        x: before.x - grabbedAt.x + x - after.x,
        y: before.y - grabbedAt.y + y - after.y,
      };
    });
  }

  /** @param {Point} pointer */
  follow(pointer) {
    this.#pointer = pointer;
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  /**
   * Lets go of the cards.
   * @param {Point} [pointer]
   * @returns {string[]} the other piles that the card overlaps, the most overlapped first
   */
  release(pointer = this.#pointer) {
    cancelAnimationFrame(this.#frame);
    this.#pointer = pointer;
    this.#paint();
    this.#table.mark("target", []);
    for (const { sprite } of this.#grips) sprite.putDown();
    return this.#overlapped();
  }

  #paint() {
    this.#frame = 0;
    const { x, y } = this.#pointer;
    for (const grip of this.#grips) grip.sprite.dragTo({ x: x + grip.x, y: y + grip.y });
    const legal = this.#table.layout?.scene.moves[this.#card]?.targets;
    const target = this.#overlapped().find((name) => legal?.includes(name));
    if (target === this.#target) return;
    this.#target = target;
    this.#table.mark("target", target ? [this.#table.topElement(target)] : []);
  }

  #overlapped() {
    const { layout } = this.#table;
    const lead = this.#grips[0]?.sprite;
    if (!layout || !lead?.spot) return [];
    const { x, y, width, height, pile } = lead.spot;
    const held = lead.seenAt();
    if (Math.hypot(held.x - x, held.y - y) < PUT_BACK_WITHIN * width) return [];
    return layout.overlapped({ ...held, width, height }).filter((name) => name !== pile.name);
  }
}
