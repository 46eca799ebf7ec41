/** The cards of a won game, which leap off their piles and bounce away in ribbons. */

import { find, make } from "../common/dom.js";

/** @import { Table } from "../table/table.js" */
/** @import { Spot } from "../table/layout.js" */

const RIBBONS = 4;
const RIBBON_CARDS = 13;
const CARD_GAP_MS = 75;
const RIBBON_GAP_MS = 1150;
const FLIGHT_MS = 3700;
const HOPS = 4;
const HOP_POINTS = 16;
/** The share of its height that a bounce keeps. */
const BOUNCE = 0.62;

/**
 * Plays until the element that it returns is removed.
 * @param {Table} table
 */
export function cascade(table) {
  const layer = make("div", "celebration");
  layer.setAttribute("aria-hidden", "true");
  table.element.after(layer);
  let thrown = 0;

  /** @param {number} delay */
  const launch = async (delay) => {
    const { layout } = table;
    if (!layout || !layer.isConnected) return;
    layer.style.setProperty("--card-width", `${layout.width}px`);
    layer.style.setProperty("--card-height", `${layout.height}px`);
    const spots = ribbon([...layout.spots.values()], thrown++);
    if (!spots[0]) return;
    const path = bounces(spots[0], layout, layer);
    const flights = spots.map(async ({ card }, order) => {
      const original = table.run(card.id)[0]?.element;
      if (!original) return;
      const copy = make("div", "card", find(".face", original).cloneNode(true));
      copy.dataset.suit = original.dataset.suit;
      layer.prepend(copy);
      const timing = { duration: FLIGHT_MS, delay: delay + order * CARD_GAP_MS };
      await copy.animate(path, timing).finished;
      copy.remove();
    });
    await Promise.all(flights);
    // A hidden tab draws no frames, so it rests here.
    requestAnimationFrame(() => launch(0));
  };

  for (let order = 0; order < RIBBONS; order++) launch(order * RIBBON_GAP_MS);
  return layer;
}

/**
 * Takes the face-up cards a suit's worth at a time, from the top, and then begins again.
 * @param {Spot[]} spots
 * @param {number} turn
 */
function ribbon(spots, turn) {
  const cards = spots.filter(({ card }) => card.face);
  cards.sort((a, b) => a.pile.name.localeCompare(b.pile.name) || b.index - a.index);
  const first = (turn % Math.ceil(cards.length / RIBBON_CARDS)) * RIBBON_CARDS;
  return cards.slice(first, first + RIBBON_CARDS);
}

/**
 * A throw towards either side, more often the farther, under gravity.
 * @param {Spot} start
 * @param {{width: number, height: number}} card
 * @param {Element} room
 * @returns {Keyframe[]}
 */
function bounces(start, card, { clientWidth, clientHeight }) {
  const floor = clientHeight - card.height;
  const goesLeft = Math.random() * (clientWidth - card.width) < start.x;
  const toEdge = goesLeft ? start.x + card.width : clientWidth - start.x;
  const reach = (goesLeft ? -1 : 1) * Math.max(toEdge + 0.3 * card.width, 0.7 * clientWidth);
  const drop = Math.max(0, floor - start.y);
  let peak = Math.max(drop, floor * 0.7) + Math.random() * card.height * 0.4;
  // In these units, a card that is `t` from its peak has fallen `t` squared.
  let rise = Math.sqrt(peak - drop);
  let clock = 0;
  const points = [];
  for (let hop = 0; hop < HOPS; hop++) {
    const span = rise + Math.sqrt(peak);
    for (let point = hop ? 1 : 0; point <= HOP_POINTS; point++) {
      const time = (span * point) / HOP_POINTS;
      points.push({ time: clock + time, y: floor - peak + (time - rise) ** 2 });
    }
    clock += span;
    peak *= BOUNCE;
    rise = Math.sqrt(peak);
  }
  return points.map(({ time, y }) => {
    const offset = Math.min(1, time / clock);
    const tilt = Math.sign(reach) * 12 * Math.sin(offset * 3 * Math.PI);
    const translate = `${start.x + reach * offset}px ${y}px`;
    return { offset, translate, rotate: `${tilt}deg`, opacity: 1 };
  });
}
