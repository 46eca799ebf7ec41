/**
 * Holds copies of art in the page. A reference to a file fetches it again whenever a picture is
 * made or first shown, and leaves it blank while the server is away.
 */

import { shape } from "./dom.js";

export const copies = shape("defs", {});
document.body.append(shape("svg", { display: "none" }, copies));

/** @param {string} file in the folder of art */
export async function fetchArt(file) {
  const response = await fetch(new URL(`../../art/${file}`, import.meta.url));
  return new DOMParser().parseFromString(await response.text(), "image/svg+xml");
}
