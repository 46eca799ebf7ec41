/** Where the reviewed game comes from: the player's saves, or a link that holds all of it. */

import { find } from "../common/dom.js";
import { ROOT } from "../common/site.js";
import { ask } from "../session/transport.js";

/** @import { Origin, Step } from "../common/types.js" */

export const game = find("#table").dataset.game ?? "";
export const gameId =
  /\/review\/([^/]+)\/?$/.exec(location.pathname.slice(ROOT.length))?.[1] ??
  new URLSearchParams(location.search).get("id") ??
  "";
export const isLinked = !gameId;
const query = location.search.slice(1);

/** Fetches the steps, and says how to ask for their review. */
export async function loadGame() {
  /** @type {Step[]} */
  const steps = [];
  let revision = Infinity;
  /** @type {{last_step: number, steps: Step[], is_won: boolean, revision: number, origin?: Origin}} */
  let part;
  do {
    const first = steps.length;
    part = await (isLinked
      ? ask(`${game}/linked/steps`, { query, first })
      : ask(`${game}/steps?game_id=${encodeURIComponent(gameId)}&first=${first}`));
    // If the game changes between two parts, the oldest revision gets the review refused.
    revision = Math.min(revision, part.revision);
    steps.push(...part.steps);
  } while (steps.length <= part.last_step);
  const path = isLinked ? `${game}/linked/review` : `${game}/review`;
  const question = isLinked ? { query } : { game_id: gameId, revision };
  return { steps, isWon: part.is_won, origin: part.origin, path, question };
}
