/** Uses the one-time link that this page was opened with. */

import { find } from "./dom.js";
import { ask } from "./transport.js";
import { _ } from "./words.js";

/** @type {HTMLButtonElement} */
const button = find("#join");

button.addEventListener("click", async () => {
  const code = /^#([\w-]{22})(?![\w-])/.exec(location.hash)?.[1];
  button.disabled = true;
  try {
    if (!code) throw new Error(_("Part of the link is missing. Copy all of it."));
    await ask("data/join", { code });
    location.replace("/");
  } catch (error) {
    find("#refusal").textContent = /** @type {Error} */ (error).message;
    button.disabled = false;
  }
});
