/** Shows moves on the table, from card to target, and puts them in words. */

import { setChildren, shape } from "../common/dom.js";
import { _ } from "../common/words.js";
import { isForRemoved, pairText, pileInSentence, runText } from "../speech/narration.js";
import { overlap } from "./measures.js";
import { locate, pileNamed, stockAndWaste } from "./scene.js";

/** @import { Layout } from "./layout.js" */
/** @import { Table } from "./table.js" */
/** @import { Arrow } from "../common/types.js" */
/** @import { Box, Point } from "./places.js" */
/** @import { Pile, Scene } from "./scene.js" */

/**
 * @typedef {object} Mark
 * @property {Arrow} arrow
 * @property {"advice" | "later" | "played" | "fatal"} kind "later" waits for other moves
 * @property {number} [number] its place in a plan
 * @property {number} [count] how many times the move is to be made
 * @property {number | null} [base] the card that it goes on
 */

// In card widths.
const BEND = 0.45;
const HEAD = 0.2;
const CORNER = 0.08;
const BADGE = 0.17;
const INDEX = 0.42;
const FOOT = 0.5;
// It is better to hide a number than a card.
const NUMBER_WORTH = 0.5;
const LEAST_BADGE_PX = 10;
// Of its length. A long arrow then swings clear of the cards that it passes.
const LONG_BEND = 0.26;
// Where along its arrow a number may stand, the best place first.
const STATIONS = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1];
// The middle of an arrow from the thumb's corner is where the coach speaks.
const FAR = 4;
const FAR_STATIONS = [0.85, 0.78, 0.71, 0.92, 0.64, 0.15];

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
    const courses = marks.flatMap((mark, index) => {
      const source = sourceOf(layout.scene, mark, marks.slice(0, index));
      return source ? courseOf(layout, mark, source, element.clientHeight) : [];
    });
    const drawn = courses.map((course) => draw(course, layout.width)).reverse();
    setChildren(this.#layer, [...drawn, ...badges(courses, layout.width)]);
  }

  /**
   * How much of what is pointed out a part of the window hides, in square pixels.
   * @param {Box} cover
   */
  hiddenBy(cover) {
    let hidden = 0;
    for (const part of this.#layer.querySelectorAll("rect")) {
      const box = part.getBoundingClientRect();
      // A card's foot may be hidden, as the other edge would often hide whole cards.
      if (part.matches(".from, .to")) box.height -= Math.min(box.height, box.width) * FOOT;
      hidden += overlap(box, cover) * (part.matches(".from, .to") ? 1 : NUMBER_WORTH);
    }
    return hidden;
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
  if (pile.pairs_to || isForRemoved(pile, scene)) {
    const partner = pile.pairs_to ? pile.cards.slice(-1) : [];
    return _("remove {cards}", { cards: pairText([...run, ...partner]) });
  }
  return _("{card} to {pile}", { card: runText(run), pile: pileInSentence(pile) });
}

/** @typedef {ReturnType<typeof courseOf>} Course */

/**
 * A card that is yet to be drawn comes from the stock, not from what the waste shows now.
 * @param {Scene} scene
 * @param {Mark} mark
 * @param {Mark[]} earlier
 */
function sourceOf(scene, { arrow, kind }, earlier) {
  const { stock, waste } = stockAndWaste(scene);
  const isAwaited = kind === "later" && earlier.some((mark) => mark.arrow.target === null);
  const isDrawn = isAwaited && arrow.source === waste?.name && stock?.lifts === "nothing";
  return isDrawn ? stock : pileNamed(scene, arrow.source);
}

/**
 * Where a move goes from and to. Cards that earlier moves must bring are stood in for by the pile.
 * @param {Layout} layout
 * @param {Mark} mark
 * @param {Pile} source
 * @param {number} floor the table's lower edge
 */
function courseOf(layout, mark, source, floor) {
  const { arrow, kind } = mark;
  const top = layout.topBox(source);
  const lead = boxIn(layout, source, arrow.card);
  const run = { ...lead, height: top.y - lead.y + top.height };
  const from = kind === "later" ? lead : run;
  const target = pileNamed(layout.scene, arrow.target ?? "");
  // A draw is a press on the pile, beside any card that it has turned up.
  if (!target) {
    const place = (source.fan === "aside" && layout.places.get(source.name)) || from;
    return { mark, from: place, showsPasses: source.passesLeft !== null };
  }
  const isPair = target.pairs_to !== "";
  // Where a card has only one place to go, one arrow is enough, and more would be a tangle.
  const isPlain = !isPair && (kind === "later" || isForRemoved(target, layout.scene));
  if (source.by_tap && isPlain) return { mark, from };
  const to = boxIn(layout, target, mark.base);
  if (isPair && kind === "later") {
    // A partner that is yet to be drawn must not be taken for the card that lies there now.
    if (source.cards.at(-1)?.id !== arrow.card) return { mark, from: to };
    if (target.cards.at(-1)?.id !== mark.base) return { mark, from };
  }
  const start = centre(kind === "later" ? lead : { ...lead, height: top.height });
  // Advice bends down, away from the indices, and a played move between the same piles up.
  const side = kind === "advice" || kind === "later" ? -1 : 1;
  const path = curve(start, centre(to), layout.width, side, floor);
  return { mark, from, to, isPair, path: isPair ? { ...path, head: "" } : path };
}

/**
 * The part that shows of a card in a column, or else the pile's top.
 * @param {Layout} layout
 * @param {Pile} pile
 * @param {number | null} [card]
 * @returns {Box}
 */
function boxIn(layout, pile, card) {
  const top = layout.topBox(pile);
  const spot = layout.spots.get(card ?? -1);
  if (spot?.pile.name !== pile.name || pile.fan !== "down") return top;
  const next = layout.spots.get(pile.cards[spot.index + 1]?.id ?? -1);
  const height = next && next.y > spot.y ? next.y - spot.y : top.height;
  return { x: spot.x, y: spot.y, width: top.width, height };
}

/**
 * @param {Course} course
 * @param {number} cardWidth
 */
function draw({ mark, from, to, isPair, path }, cardWidth) {
  const parts = [ring(from, mark.arrow.target ? "from lifted" : "from")];
  if (to && path) {
    parts.push(
      ring(to, isPair ? "to lifted" : "to"),
      shape("path", { class: "rim", d: path.shaft + path.head }),
    );
    parts.push(shape("path", { class: "shaft", d: path.shaft }), shape("path", { d: path.head }));
  } else if (!labelOf(mark)) {
    const { x: cx, y: cy } = centre(from);
    const dot = { cx, cy, r: HEAD * cardWidth };
    parts.push(shape("circle", { ...dot, class: "rim" }), shape("circle", dot));
  }
  return shape("g", { class: mark.kind, "data-move": mark.arrow.move }, ...parts);
}

/** @param {Mark} mark */
function labelOf({ number = 0, count = 1 }) {
  return [number || "", count > 1 ? `×${count}` : ""].join(" ").trim();
}

/**
 * Numbers the arrows, clear of one another and of the indices of the cards that they name.
 * @param {Course[]} courses
 * @param {number} cardWidth
 */
function badges(courses, cardWidth) {
  const radius = Math.max(BADGE * cardWidth, LEAST_BADGE_PX);
  const ends = courses.flatMap(({ from, to }) => (to ? [from, to] : []));
  const taken = ends.map((box) => ({ ...box, height: INDEX * cardWidth }));
  return courses.flatMap(({ mark, from, path, showsPasses }) => {
    const label = labelOf(mark);
    if (!label) return [];
    const [width, height] = [radius * (1.4 + 0.6 * label.length), 2 * radius];
    const rows = showsPasses ? [1.8, 2.9, 4] : [0.5, 1.6, 2.7];
    const onStock = rows.map((row) => ({ ...centre(from), y: from.y + row * height }));
    const onPile = mark.arrow.target
      ? [{ ...centre(from), y: from.y + 0.7 * from.height }]
      : onStock;
    const boxes = (path?.stations ?? onPile).map(({ x, y }) => {
      const box = { x: x - width / 2, y: y - radius, width, height };
      return { box, hides: taken.reduce((sum, other) => sum + overlap(box, other), 0) };
    });
    const { box } = boxes.reduce((best, each) => (each.hides < best.hides ? each : best));
    // Twice, since to hide another number is worse than to hide an index.
    taken.push(box, box);
    const text = shape("text", { ...centre(box), "font-size": 1.25 * radius });
    const [number, times = ""] = label.split("×");
    text.append(number ?? "", shape("tspan", {}, new Text(times && `×${times}`)));
    const stage = mark.kind === "later" ? "waits" : "now";
    return shape("g", { class: `ordinal ${stage}` }, shape("rect", { ...box, rx: radius }), text);
  });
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
  const at = (/** @type {number} */ t) => ({
    x: (1 - t) ** 2 * from.x + 2 * t * (1 - t) * bend.x + t ** 2 * to.x,
    y: (1 - t) ** 2 * from.y + 2 * t * (1 - t) * bend.y + t ** 2 * to.y,
  });
  return {
    shaft: `M${spell(from)}Q${spell(bend)} ${spell(to)}`,
    head: `M${barb(0.6)}L${spell(to)}L${barb(-0.6)}`,
    stations: (from.y - to.y > FAR * cardWidth ? FAR_STATIONS : STATIONS).map(at),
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
