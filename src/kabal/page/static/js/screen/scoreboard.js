/** Score, time and moves. */

import { find, setAttribute, setText } from "../common/dom.js";
import { pointsText, timeText } from "../common/words.js";

/** @import { Session } from "../session/session.js" */

const score = find("#score");
const time = find("#time");
const moves = find("#moves");

/** @param {Session} session */
export function showScoreboard({ state, clock }) {
  const seconds = Math.floor(clock.milliseconds / 1000);
  const { points, time_bonus, penalty_points, penalty_seconds } = state.score;
  const total = points + time_bonus - penalty_points * Math.floor(seconds / penalty_seconds);
  setAttribute(score, "data-score", String(total));
  setText(score, pointsText(total));
  setText(time, timeText(seconds));
  setText(moves, String(state.view.move_count));
}
