/** The page's only way to the game. */

import { sleep } from "../common/sleep.js";
import { _ } from "../common/words.js";
import { send } from "./hosts.js";

const PATIENCE_MS = 8000;
const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 2000;

/** The host understood and said no, so asking again would not help. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status]
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} path under /api/
 * @param {object} [body] posted as JSON, or as it is if it is a file; without it the request is a GET
 * @param {{keepalive?: boolean, signal?: AbortSignal | null}} [settings]
 * @returns {Promise<any>}
 */
export async function ask(path, body, settings = {}) {
  const response = await request(path, body, settings);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw failure(response, answer);
}

/**
 * Repeats a request until the host answers or refuses it.
 * @param {string} path
 * @param {object} body
 * @param {(message: string | null) => void} trouble told null once it is over
 * @returns {Promise<any>}
 */
export async function askUntilAnswered(path, body, trouble) {
  for (let pause = FIRST_RETRY_MS; ; pause = Math.min(2 * pause, LAST_RETRY_MS)) {
    try {
      const reply = await ask(path, body);
      trouble(null);
      return reply;
    } catch (error) {
      const refused = error instanceof Refusal;
      trouble(refused ? null : /** @type {Error} */ (error).message);
      if (refused) throw error;
      await sleep(pause);
    }
  }
}

/**
 * Fetches a file, however long the host takes to make it.
 * @param {string} path under /api/
 */
export async function download(path) {
  const response = await request(path, undefined, { signal: null });
  if (!response?.ok) throw failure(response, await response?.json().catch(() => null));
  const name = response.headers.get("Content-Disposition")?.split('"')[1] ?? "";
  return { name, content: await response.blob() };
}

/**
 * Yields a search's server-sent events as they come. Aborting cancels the search.
 * @param {string} path under /api/
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<{name: string, data: any}>}
 */
export async function* listen(path, body, signal) {
  // EventSource cannot post, and would start a finished search again.
  const response = await request(path, body, { signal });
  if (!response?.ok || !response.body) {
    throw failure(response, await response?.json().catch(() => null));
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (unfinished + chunk.value).split("\n\n");
    unfinished = events.pop() ?? "";
    for (const event of events) {
      const [, name, data] = /^event: (.+)\ndata: (.+)$/m.exec(event) ?? [];
      if (name && data) yield { name, data: JSON.parse(data) };
    }
  }
}

/**
 * @param {string} path
 * @param {object | undefined} body
 * @param {RequestInit} settings
 */
function request(path, body, settings) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  return send(path, {
    method: body ? "POST" : "GET",
    headers: {
      "Content-Type": "application/json",
      "Accept-Language": document.documentElement.lang,
    },
    body: body instanceof Blob ? body : body ? JSON.stringify(body) : null,
    signal: patience.signal,
    ...settings,
  }).catch(() => null);
}

/**
 * @param {Response | null} response
 * @param {{error?: string} | null} answer
 */
function failure(response, answer) {
  const message = answer?.error ?? _("No connection.");
  // Past 500, the trouble is with a proxy or the database, and it passes.
  return response && answer && response.status <= 500
    ? new Refusal(message, response.status)
    : new Error(message);
}
