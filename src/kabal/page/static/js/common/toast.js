/** A few words that come and go without taking the player's attention or input. */

import { announce } from "../speech/announcer.js";
import { awaitsPause, find, make, setText } from "./dom.js";
import { sleep } from "./sleep.js";

/** @typedef {"remark" | "news" | "warning" | "offer"} Kind */

const BRIEF_MS = 3200;
const READING_MS_PER_LETTER = 70;
const OFFER_MS = 12_000;
const PAUSE_MS = 1000;
const SPEAKING = "dialog[open], .notices :is(.bubble:not(:empty), .panel, .finish):not([hidden])";

const toast = find("#toast");
const trouble = find("#trouble");

/** @param {string} message stays until the player's next move, or until it is read */
export function say(message) {
  if (message === trouble.textContent) return;
  const milliseconds = Math.max(BRIEF_MS, message.length * READING_MS_PER_LETTER);
  show("remark", make("p", "", message), milliseconds);
}

/** @param {string} message stays through the player's moves */
export function warn(message) {
  show("warning", make("p", "", message), OFFER_MS);
}

/** Waits until nothing is being said. */
export async function silence() {
  while (document.querySelector(SPEAKING)) await sleep(PAUSE_MS);
}

/** @param {string} message is no warning, and so should wait for `silence` */
export function inform(message) {
  show("news", make("p", "", message), OFFER_MS);
}

/** Takes away what the player has passed over by asking for something else. */
export function makeWay() {
  hideToast("news");
  hideToast("offer");
}

/**
 * An offer outlasts remarks and refused moves.
 * @param {string} message
 * @param {...{label: string, accept: () => void, note?: string}} choices
 */
export function offer(message, ...choices) {
  const bubble = make("p", "", message);
  const isOne = choices.length === 1;
  const row = isOne ? bubble : bubble.appendChild(make("span", "offers"));
  for (const { label, accept } of choices) {
    const button = make("button", isOne ? "link" : "", label);
    button.type = "button";
    button.addEventListener("click", () => {
      hideToast("offer");
      accept();
    });
    row.append(button);
  }
  bubble.append(...choices.flatMap(({ note }) => (note ? [make("small", "", note)] : [])));
  show("offer", bubble, OFFER_MS);
}

/** @param {Kind} kind */
export function hideToast(kind) {
  toast.querySelector(`.${kind}`)?.remove();
}

/** @param {string | null} message stays until it is taken back with null */
export function showTrouble(message) {
  if (message && message !== trouble.textContent) repeatInDialog(message);
  setText(trouble, message ?? "");
}

/**
 * @param {Kind} kind
 * @param {HTMLElement} bubble
 * @param {number} milliseconds
 */
function show(kind, bubble, milliseconds) {
  hideToast(kind);
  bubble.classList.add("bubble", kind);
  // A remark goes on top, so that an offer's buttons stay where the finger is heading.
  if (kind === "offer") toast.append(bubble);
  else toast.prepend(bubble);
  repeatInDialog(bubble.firstChild?.textContent ?? "");
  const expire = () => {
    if (bubble.contains(document.activeElement)) setTimeout(expire, BRIEF_MS);
    else bubble.remove();
  };
  // Its time runs from when it can be seen.
  const start = () => {
    if (document.hidden) document.addEventListener("visibilitychange", start, { once: true });
    else if (!awaitsPause(start)) setTimeout(expire, milliseconds);
  };
  start();
}

/** @param {string} message */
function repeatInDialog(message) {
  if (document.querySelector("dialog[open]")) announce(() => [message.replace(/\.$/, "")]);
}
