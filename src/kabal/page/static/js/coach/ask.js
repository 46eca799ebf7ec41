/** Puts a question to the coach's searches, and says what they wait for once that is felt. */

import { _ } from "../common/words.js";
import { listen, Refusal } from "../session/transport.js";

export const NOTICEABLE_MS = 450;
export const RETRY_MS = { first: 2000, most: 30_000 };

/** @type {Record<string, string>} */
const CAUSES = {
  compiling: _("The coach is getting ready for the first time. It may take a minute …"),
  starting: _("The coach is waking up …"),
  busy: _("The coach is busy with another question …"),
  restarting: _("The coach stopped, and is starting again …"),
  thinking: _("The coach is thinking …"),
};

/**
 * @typedef {object} Listener Hears nothing once the question is aborted.
 * @property {(cause: string) => void} waiting
 * @property {(answer: any, name: string) => void} answered
 * @property {(message: string) => void} failed
 */

/**
 * @param {string} path
 * @param {{id: string, revision: number}} position
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export function askCoach(path, { id, revision }, signal, listener) {
  return followSearch(path, { game_id: id, revision }, signal, listener);
}

/**
 * @param {string} path
 * @param {object} question
 * @param {AbortSignal} signal
 * @param {Listener} listener
 */
export async function followSearch(path, question, signal, listener) {
  let cause = "thinking";
  let felt = false;
  let answered = false;
  const tell = () => {
    felt = true;
    if (!signal.aborted) listener.waiting(CAUSES[cause] ?? "");
  };
  const timer = setTimeout(tell, NOTICEABLE_MS);
  try {
    for await (const { name, data } of listen(path, question, signal)) {
      if (signal.aborted) return;
      if (name === "Refusal") throw new Refusal(data.message);
      if (name === "Waiting") {
        cause = data.cause;
        if (felt || answered) tell();
      } else {
        clearTimeout(timer);
        answered = true;
        listener.answered(data, name);
      }
    }
    if (!answered) throw new Error("The stream ended early");
  } catch (error) {
    if (signal.aborted) return;
    listener.failed(error instanceof Refusal ? error.message : _("The coach cannot be reached."));
  } finally {
    clearTimeout(timer);
  }
}
