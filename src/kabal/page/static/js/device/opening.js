/** A table to show, and take moves at, while Python starts. */

import { isAlone, ROOT, VERSION } from "../common/site.js";
import { readStored, store, storedKeys } from "../common/storage.js";

/** @import { Reply } from "../common/types.js" */

/**
 * @param {string} game
 * @param {Pick<Reply, "state" | "previous">} reply
 */
export function noteLastTable(game, { state, previous }) {
  store(`table:${game}`, { version: VERSION, state, previous });
  // They hold for all games, so another game's table must not bring older ones back.
  store("table:options", state.options);
}

/** Games have changed away from the table. */
export function dropLastTables() {
  for (const key of storedKeys("table:")) store(key, null);
}

/**
 * Returns the table as it was last seen or, at the very first visit, a deal from the build.
 * @param {string} game
 * @returns {Promise<Reply | null>}
 */
export async function earlyTable(game) {
  const { version, state, previous } = readStored(`table:${game}`) ?? {};
  if (version === VERSION) {
    state.options = readStored("table:options") ?? state.options;
    return { state, previous, stale: false, set_aside: null, messages: [], challenge: null };
  }
  const isKnown = version || readStored("on-device") || navigator.serviceWorker?.controller;
  if (!isAlone || isKnown) return null;
  try {
    const openings = await (await fetch(`${ROOT}device/${VERSION}/openings/${game}.json`)).json();
    const opening = openings[Math.floor(Math.random() * openings.length)];
    noteLastTable(game, opening);
    return opening;
  } catch {
    return null;
  }
}
