/** How much of an answer to show at a time, in words and as arrows. */

import { _ } from "../common/words.js";
import { movesIn, planMarks } from "../table/plan-marks.js";

/** @import { Answer } from "../common/types.js" */

// More make a tangle on the table, and a wall of words.
const MOST_STEPS_AT_ONCE = 5;

/**
 * A short answer shows whole, and a long one gain by gain.
 * @param {Answer} answer
 * @param {number} played how many of its steps
 */
export function partShown({ stretches }, played) {
  const steps = stretches.flatMap((stretch) => stretch.steps);
  const isLong = steps.length > MOST_STEPS_AT_ONCE;
  let last = 0;
  const numbered = stretches.map(({ words, steps: own }) => {
    const first = last + 1;
    last += own.length;
    const number = first === last ? `${first}` : `${first}–${last}`;
    const label = isLong ? _("{number} of {count}", { number, count: steps.length }) : number;
    return { words, label, last };
  });
  const current = numbered.filter((each) => each.last > played || each.last === last).slice(0, 1);
  const lines = isLong ? current : numbered;
  const movesMade = movesIn(steps.slice(0, played));
  const marks = planMarks(steps, movesMade).slice(0, (lines.at(-1)?.last ?? 0) - played);
  return { lines, marks, isOver: played === steps.length };
}
