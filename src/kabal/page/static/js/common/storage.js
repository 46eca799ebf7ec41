/** What this browser keeps between visits. The game plays on if its storage is full or forbidden. */

import { isAlone, ROOT } from "./site.js";

// A static site may share its storage with the other sites on that host.
const OURS = isAlone ? `kabal:${ROOT}` : "";

/**
 * @param {string} key
 * @returns {any} null if nothing is kept
 */
export function readStored(key) {
  try {
    return JSON.parse(localStorage.getItem(OURS + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null removes the key
 * @returns {boolean} false if it lasts only as long as the page does
 */
export function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(OURS + key);
    else localStorage.setItem(OURS + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix */
export function storedKeys(prefix) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(OURS + prefix))
      .map((key) => key.slice(OURS.length));
  } catch {
    return [];
  }
}
