/** A few words that come and go without taking the player's attention or input. */

import { find, make, setText } from "./dom.js";

const BRIEF_MS = 3200;
const READING_MS_PER_LETTER = 70;
const WITH_OFFER_MS = 8000;

const toast = find("#toast");
const trouble = find("#trouble");
let timer = 0;

/**
 * @param {string} message
 * @param {...{label: string, accept: () => void, note?: string}} offers
 */
export function say(message, ...offers) {
  const bubble = make("p", "bubble", message);
  for (const offer of offers) {
    const button = make("button", "link", offer.label);
    button.type = "button";
    button.addEventListener("click", () => {
      hush();
      offer.accept();
    });
    bubble.append(button);
  }
  bubble.append(...offers.flatMap(({ note }) => (note ? [make("small", "", note)] : [])));
  toast.replaceChildren(bubble);
  clearTimeout(timer);
  const reading = message.length * READING_MS_PER_LETTER;
  timer = setTimeout(expire, Math.max(reading, offers.length ? WITH_OFFER_MS : BRIEF_MS));
}

/** An offer stays for as long as the keyboard is on it. */
function expire() {
  if (toast.contains(document.activeElement)) timer = setTimeout(expire, BRIEF_MS);
  else hush();
}

export function hush() {
  toast.replaceChildren();
}

/** @param {string | null} message stays until it is taken back with null */
export function showTrouble(message) {
  setText(trouble, message ?? "");
}
