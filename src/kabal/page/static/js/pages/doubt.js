/** Tells a request that was refused from one that may have been carried out all the same. */

import { Refusal } from "../session/transport.js";

/**
 * Whether the server has said that it did nothing.
 * @param {unknown} error
 */
export function isCertain(error) {
  return error instanceof Refusal && error.status !== 500;
}

/**
 * @param {Error} error
 * @param {string} doubt what to add if the outcome is unknown
 */
export function doubting(error, doubt) {
  return isCertain(error) ? error : new Error(`${error.message} ${doubt}`);
}
