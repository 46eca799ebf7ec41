/** Translations, and the names of cards. */

import { find } from "./dom.js";

/** @typedef {Record<string, string | number>} Values */

/** A text, or one for each plural form. @type {Record<string, any>} */
const messages = JSON.parse(find("#messages").textContent ?? "{}");
const plurals = new Intl.PluralRules(document.documentElement.lang);

/**
 * Translates an English message and fills in its {placeholders}.
 * @param {string} message
 * @param {Values} [values]
 */
export function _(message, values = {}) {
  return filled(messages[message] ?? message, values);
}

/**
 * Translates a message in the form that its {count} takes.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  const text = messages[one]?.[plurals.select(count)] ?? (count === 1 ? one : many);
  return filled(text, { count, ...values });
}

/**
 * @param {string} text
 * @param {Values} values
 */
function filled(text, values) {
  return text.replace(/\{(\w+)\}/g, (_all, key) => String(values[key]));
}

/** @type {Record<string, string>} */
const RANKS = { A: _("ace"), T: "10", J: _("jack"), Q: _("queen"), K: _("king") };
/** @type {Record<string, string>} */
const SUITS = { C: _("clubs"), D: _("diamonds"), H: _("hearts"), S: _("spades") };

/** Every card is named each time the table is drawn. @type {Record<string, string>} */
const cardNames = {};

/** @param {string} face such as "9H" */
export function cardName(face) {
  const [rank = "", suit = ""] = face;
  cardNames[face] ??= _("{rank} of {suit}", { rank: RANKS[rank] ?? rank, suit: SUITS[suit] ?? "" });
  return cardNames[face];
}

/** @param {number} seconds */
export function timeText(seconds) {
  const twoDigits = (/** @type {number} */ part) => String(part).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${start}:${twoDigits(seconds % 60)}`;
}

/**
 * @param {import("./types.js").Challenge} result
 * @param {boolean} withTime
 */
export function resultText({ seconds, moves, helped }, withTime) {
  const count = ngettext("{count} move", "{count} moves", moves);
  const time = timeText(seconds);
  const result = withTime ? _("{time} and {moves}", { time, moves: count }) : count;
  return helped ? _("{result}, with help", { result }) : result;
}

/** @param {number} points */
export function pointsText(points) {
  return String(points).replace("-", "−");
}
