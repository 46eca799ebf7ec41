/** Shows moves on the table, from card to target, and puts them in words. */

import { setChildren, shape } from "../common/dom.js";
import { _ } from "../common/words.js";
import { pileInSentence, runText } from "../speech/narration.js";
import { locate, pileNamed } from "./scene.js";

/** @import { Layout } from "./layout.js" */
/** @import { Table } from "./table.js" */
/** @import { Arrow } from "../common/types.js" */
/** @import { Box, Point } from "./places.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{arrow: Arrow, kind: "advice" | "played" | "fatal"}} Mark */

// In card widths.
const BEND = 0.45;
const HEAD = 0.2;
const CORNER = 0.08;
// Of its length. A long arrow then swings clear of the cards that it passes.
const LONG_BEND = 0.26;

export class Arrows {
  #layer = shape("svg", { class: "arrows", "aria-hidden": "true" });
  #table;
  /** @type {Mark[]} */
  #marks = [];

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    table.element.append(this.#layer);
    // Observers are called in the order they were made, so the table has its new layout by then.
    new ResizeObserver(() => this.show(this.#marks)).observe(table.element);
  }

  /** @param {Mark[]} marks */
  show(marks) {
    const { layout, element } = this.#table;
    if (!layout || marks.length + this.#marks.length === 0) return;
    this.#marks = marks;
    const drawn = marks.flatMap((mark) => draw(layout, mark, element.clientHeight) ?? []);
    setChildren(this.#layer, drawn);
  }

  /**
   * Whether an element hides some of the cards that are pointed out.
   * @param {Element} element
   */
  lieUnder(element) {
    const cover = element.getBoundingClientRect();
    return [...this.#layer.querySelectorAll("rect")].some((ring) => {
      const { left, right, top, bottom } = ring.getBoundingClientRect();
      return left < cover.right && right > cover.left && top < cover.bottom && bottom > cover.top;
    });
  }
}

/**
 * @param {Scene} scene
 * @param {Arrow} arrow
 */
export function moveText(scene, { card, target }) {
  const run = card === null ? null : locate(scene, card)?.run;
  const pile = pileNamed(scene, target ?? "");
  if (!run || !pile) return _("draw from the stock");
  return _("{card} to {pile}", { card: runText(run), pile: pileInSentence(pile) });
}

/**
 * @param {Layout} layout
 * @param {Mark} mark
 * @param {number} floor the table's lower edge
 */
function draw(layout, { arrow, kind }, floor) {
  const source = pileNamed(layout.scene, arrow.source);
  if (!source) return null;
  const top = layout.topBox(source);
  const { x, y } = layout.spots.get(arrow.card ?? -1) ?? top;
  const run = { x, y, width: top.width, height: top.y - y + top.height };
  const target = pileNamed(layout.scene, arrow.target ?? "");
  const parts = [ring(run, target ? "from lifted" : "from")];
  if (target) {
    const goal = layout.topBox(target);
    // Advice bends down, away from the indices, and a played move between the same piles up.
    const d = curve(
      centre({ ...top, x, y }),
      centre(goal),
      layout.width,
      kind === "advice" ? -1 : 1,
      floor,
    );
    parts.push(ring(goal, "to"), shape("path", { class: "rim", d: d.shaft + d.head }));
    parts.push(shape("path", { class: "shaft", d: d.shaft }), shape("path", { d: d.head }));
  } else {
    const { x: cx, y: cy } = centre(top);
    const dot = { cx, cy, r: HEAD * layout.width };
    parts.push(shape("circle", { ...dot, class: "rim" }), shape("circle", dot));
  }
  return shape("g", { class: kind, "data-move": arrow.move }, ...parts);
}

/**
 * @param {Box} box
 * @param {string} className
 */
function ring(box, className) {
  return shape("rect", { ...box, rx: CORNER * box.width, class: className });
}

/** @param {Box} box */
function centre({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} cardWidth
 * @param {number} side 1 bends upwards, and -1 downwards
 * @param {number} floor
 */
function curve(from, to, cardWidth, side, floor) {
  const course = Math.atan2(to.y - from.y, to.x - from.x);
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  const upwards = course + (to.x < from.x ? 1 : -1) * (Math.PI / 2);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const depth = Math.max(BEND * cardWidth, side < 0 ? LONG_BEND * length : 0);
  const bend = away(middle, upwards, side * depth);
  bend.y = Math.min(bend.y, floor);
  const back = Math.atan2(bend.y - to.y, bend.x - to.x);
  const barb = (/** @type {number} */ turn) => spell(away(to, back + turn, HEAD * cardWidth));
  return {
    shaft: `M${spell(from)}Q${spell(bend)} ${spell(to)}`,
    head: `M${barb(0.6)}L${spell(to)}L${barb(-0.6)}`,
  };
}

/**
 * @param {Point} point
 * @param {number} angle
 * @param {number} distance
 */
function away({ x, y }, angle, distance) {
  return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
}

/** @param {Point} point */
function spell({ x, y }) {
  return `${x} ${y}`;
}
