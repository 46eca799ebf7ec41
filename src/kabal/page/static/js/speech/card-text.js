/** Shows text with cards such as 10♥ in it, so that a screen reader says "10 of hearts". */

import { make, setChildren } from "../common/dom.js";
import { cardName } from "../common/words.js";

const CARD = /((?:10|[2-9AJQK])[♣♦♥♠])/;
/** @type {Record<string, string>} */
const SUITS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

/** @param {string} face such as "TH", which is written 10♥ */
export function cardLabel([rank = "", suit]) {
  return rank.replace("T", "10") + Object.keys(SUITS).find((sign) => SUITS[sign] === suit);
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function showCards(element, text) {
  const parts = text.split(CARD).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = SUITS[part.slice(-1)];
    const shown = make("b", `card-label suit-${suit}`, part);
    shown.setAttribute("aria-hidden", "true");
    const face = `${part.slice(0, -1).replace("10", "T")}${suit}`;
    return make("span", "", shown, make("span", "unseen", cardName(face)));
  });
  setChildren(element, text ? [make("span", "", ...parts)] : []);
}
