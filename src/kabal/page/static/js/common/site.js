/** Where the site is, and what made this page. */

const { root = "/", version = "", host = "server" } = document.documentElement.dataset;

/** A path that ends in a slash. */
export const ROOT = root;
/** Empty if there is nothing to keep on the device. */
export const VERSION = version;
/** "server", "device" for a page that the device has stored, or "alone" with no server at all. */
export const HOST = host;
export const isAlone = host === "alone";

/** @param {string} path of a link, as a host gives it: "/spider?deal=7" */
export function addressOf(path) {
  return ROOT + (isAlone ? path.replace(/\/?\?/, "/?") : path).slice(1);
}

/**
 * @param {string} game
 * @param {string} id
 */
export function reviewAddress(game, id) {
  return `${ROOT}${game}/review/${isAlone ? "?id=" : ""}${encodeURIComponent(id)}`;
}

/**
 * @param {string} game
 * @param {string} id the game whose mistakes are to be learnt from
 */
export function lessonsAddress(game, id) {
  return `${ROOT}lessons/?${new URLSearchParams({ game, id })}`;
}
