/** The page's only way to the game. */

import { _ } from "./words.js";

const PATIENCE_MS = 8000;

/** The server understood and said no, so asking again would not help. */
export class Refusal extends Error {}

/**
 * @param {string} path under /api/
 * @param {object} [body] posted as JSON; without it the request is a GET
 * @param {{keepalive?: boolean, signal?: AbortSignal}} [settings]
 * @returns {Promise<any>}
 */
export async function ask(path, body, settings = {}) {
  const response = await request(path, body, settings);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw failure(response, answer);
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
  return fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: {
      "Content-Type": "application/json",
      "Accept-Language": document.documentElement.lang,
    },
    body: body ? JSON.stringify(body) : null,
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...settings,
  }).catch(() => null);
}

/**
 * @param {Response | null} response
 * @param {{error?: string} | null} answer
 */
function failure(response, answer) {
  const message = answer?.error ?? _("No connection. Your moves are kept until it is back.");
  return response && answer && response.status < 500 ? new Refusal(message) : new Error(message);
}
