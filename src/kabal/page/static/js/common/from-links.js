/** What links have brought to this browser, by the deal's fingerprint. No host keeps it. */

import { readStored, store } from "./storage.js";

/** @import { Challenge } from "./types.js" */

/** This page's own, for a browser that stores nothing. @type {Map<number, Challenge | null>} */
const challenges = new Map();

/**
 * @param {number} deal
 * @param {Challenge | null} challenge
 */
export function noteChallenge(deal, challenge) {
  if (!store(`linked:beat:${deal}`, challenge)) challenges.set(deal, challenge);
}

/**
 * @param {number} deal
 * @returns {Challenge | null}
 */
export function challengeOn(deal) {
  const challenge = challenges.get(deal) ?? readStored(`linked:beat:${deal}`);
  return [challenge?.seconds, challenge?.moves].every(Number.isInteger) ? challenge : null;
}

/** @param {number} deal */
export function noteWatched(deal) {
  store(`linked:watched:${deal}`, true);
}

/** @param {number} deal */
export function hasWatched(deal) {
  return Boolean(readStored(`linked:watched:${deal}`));
}
