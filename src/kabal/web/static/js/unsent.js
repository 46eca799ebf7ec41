/** Keeps what the server has not confirmed yet, so that it outlasts the page. */

import { keep, recall } from "./kept.js";
import { insist, Refusal } from "./transport.js";

/** @import { Batch, Command } from "./types.js" */

export const MOST_COMMANDS = 100;
const THIS_PAGE = Math.random();

/**
 * @typedef {object} Unsent
 * @property {Batch} batch its id and revision make it safe to send again, from any tab
 * @property {Command[]} waiting what follows, if the batch still fits
 */

/**
 * @param {string} game
 * @param {Unsent} unsent
 */
export function keepUnsent(game, unsent) {
  const before = read(game);
  // A tab with nothing to send must not wipe out what another tab has kept.
  if (!hasMoves(unsent) && before && hasMoves(before) && before.page !== THIS_PAGE) return;
  write(game, { ...unsent, page: THIS_PAGE });
}

/**
 * Sends the moves that an earlier page left, before this one may put their game aside.
 * @param {string} game
 * @param {(message: string | null) => void} trouble
 */
export async function sendUnsent(game, trouble) {
  const kept = read(game);
  if (!kept || !hasMoves(kept)) return;
  const waiting = [...kept.waiting];
  try {
    for (let { batch } = kept; ; ) {
      const { stale, state } = await insist(`${game}/commands`, batch, trouble);
      if (stale || !waiting.length) break;
      const commands = waiting.splice(0, MOST_COMMANDS);
      batch = { ...batch, id: newId(), revision: state.revision, commands };
      write(game, { ...kept, batch, waiting });
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  write(game, null);
}

/**
 * Returns the time on an earlier page's clock, which the server may not have heard.
 * @param {string} game
 * @param {string} gameId
 */
export function unsentTime(game, gameId) {
  const batch = read(game)?.batch;
  return batch?.game_id === gameId ? batch.elapsed_ms : 0;
}

/** crypto.randomUUID is missing on plain http, which is how a phone reaches a home server. */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** @param {Unsent} unsent */
function hasMoves({ batch, waiting }) {
  return batch.commands.length + waiting.length > 0;
}

/**
 * @param {string} game
 * @returns {(Unsent & {page: number}) | null}
 */
function read(game) {
  return recall(`unsent:${game}`);
}

/**
 * @param {string} game
 * @param {(Unsent & {page: number}) | null} kept
 */
function write(game, kept) {
  keep(`unsent:${game}`, kept);
}
