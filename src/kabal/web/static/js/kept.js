/** What this browser keeps between visits. The game plays on if its storage is full or forbidden. */

/**
 * @param {string} key
 * @returns {any} null if nothing is kept
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It then lasts as long as the page does.
  }
}
