/** Uses the one-time link that this page was opened with. */

import { find } from "../common/dom.js";
import { ROOT } from "../common/site.js";
import { _ } from "../common/words.js";
import { ask } from "../session/transport.js";
import { doubting, isCertain } from "./doubt.js";

/** @type {HTMLButtonElement} */
const button = find("#join");
const code = /^#([\w-]{22})(?![\w-])/.exec(location.hash)?.[1];
const checked = check();

/** Tells at once of a link that is of no use. With no answer, the button is left to find out. */
async function check() {
  if (!code) return withdraw(_("Part of the link is missing. Copy all of it."));
  try {
    const { joined } = await ask("data/link/check", { code });
    if (joined) withdraw(_("This link is used: this device has joined already."));
  } catch (error) {
    if (isCertain(error)) withdraw(/** @type {Error} */ (error).message);
  }
}

/** @param {string} cause */
function withdraw(cause) {
  find("h1").textContent = _("Play on another device");
  find("#refusal").textContent = cause;
  for (const part of ["#offer", "#decline", "#join"]) find(part).hidden = true;
  find("#leave").hidden = false;
}

button.addEventListener("click", async () => {
  button.disabled = true;
  // The check brings the cookie that the device is known by.
  await checked;
  if (button.hidden) return;
  find("#refusal").textContent = _("Just a moment…");
  try {
    await ask("data/join", { code }, { signal: null });
    location.replace(ROOT);
  } catch (error) {
    const doubt = _("This device may or may not have joined. It is safe to try again.");
    const { message } = doubting(/** @type {Error} */ (error), doubt);
    if (isCertain(error)) withdraw(message);
    else find("#refusal").textContent = message;
    button.disabled = false;
  }
});

// A new link that is opened in this tab differs only after the #, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
