/** A plan's steps as marks for the arrows. */

/** @import { Mark } from "./arrows.js" */
/** @import { PlanStep } from "../common/types.js" */

/**
 * Each step keeps its number while those before it are made.
 * @param {PlanStep[]} steps
 * @param {number} [movesMade]
 * @returns {Mark[]} those that remain, with the moves that are left of each as its count
 */
export function planMarks(steps, movesMade = 0) {
  /** @type {Mark[]} */
  const marks = [];
  let toMake = -movesMade;
  steps.forEach(({ arrow, count, base }, index) => {
    toMake += count;
    if (toMake <= 0) return;
    const kind = marks.length ? "later" : "advice";
    const number = steps.length > 1 ? index + 1 : 0;
    marks.push({ arrow, kind, base, number, count: Math.min(count, toMake) });
  });
  return marks;
}

/** @param {PlanStep[]} steps */
export function movesIn(steps) {
  return steps.reduce((sum, { count }) => sum + count, 0);
}
