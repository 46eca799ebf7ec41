/** Keeps what the server has not confirmed yet, so that it outlasts the page. */

/** @import { Batch, Command } from "./types.js" */

/**
 * @typedef {object} Unsent
 * @property {Batch} batch its id and revision make it safe to send again, from any tab
 * @property {Command[]} waiting what follows, if the batch still fits
 * @property {number} elapsed
 */

/**
 * @param {string} game
 * @param {Unsent} unsent
 */
export function keepUnsent(game, unsent) {
  const key = `unsent:${game}`;
  const hasMoves = unsent.batch.commands.length + unsent.waiting.length > 0;
  // A tab with nothing to send must not wipe out what another tab has kept.
  if (hasMoves || !holdsOthersMoves(key)) {
    localStorage.setItem(key, JSON.stringify({ ...unsent, hasMoves, page }));
  }
}

/**
 * @param {string} game
 * @param {string} gameId
 * @returns {Unsent | null}
 */
export function takeUnsent(game, gameId) {
  const kept = read(`unsent:${game}`);
  localStorage.removeItem(`unsent:${game}`);
  return kept?.batch.game_id === gameId ? kept : null;
}

const page = Math.random();

/** @param {string} key */
function holdsOthersMoves(key) {
  const kept = read(key);
  return kept?.hasMoves && kept.page !== page;
}

/** @param {string} key */
function read(key) {
  return JSON.parse(localStorage.getItem(key) ?? "null");
}
