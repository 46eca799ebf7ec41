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
  const response = await fetch(`/api/${path}`, {
    method: body ? "POST" : "GET",
    headers: {
      "Content-Type": "application/json",
      "Accept-Language": document.documentElement.lang,
    },
    body: body ? JSON.stringify(body) : null,
    signal: AbortSignal.timeout(PATIENCE_MS),
    ...settings,
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  const message = answer?.error ?? _("No connection. Your moves are kept until it is back.");
  throw response && answer && response.status < 500 ? new Refusal(message) : new Error(message);
}
