/** Receives the visitor of a linked game, who may rather play its deal before seeing any more. */

import { find, setText } from "../common/dom.js";
import { hasWatched, noteWatched } from "../common/from-links.js";
import { addressOf } from "../common/site.js";
import { _, resultText } from "../common/words.js";

/** @import { Origin } from "../common/types.js" */

/**
 * @param {Origin} origin
 * @returns {Promise<void>} resolves when the visitor chooses to look
 */
export async function invite({ result, to_play: toPlay, fingerprint }) {
  const [play, invitation] = [find("#play-deal"), find("#invitation")];
  play.setAttribute("href", addressOf(toPlay));
  setText(play, result ? _("Try to beat it") : _("Play this deal"));
  play.hidden = false;
  if (!hasWatched(fingerprint)) {
    const title = result
      ? _("This deal was won in {result}.", { result: resultText(result, true) })
      : _("A game has been shared with you.");
    setText(find("strong", invitation), title);
    document.body.classList.add("invited");
    await new Promise((resolve) => {
      find("#look").addEventListener("click", resolve);
      addEventListener("kabal:stepped", resolve);
    });
    const hadFocus = invitation.contains(document.activeElement);
    document.body.classList.remove("invited");
    if (hadFocus) find(".story").focus();
    noteWatched(fingerprint);
  }
  // A browser that stores nothing will not hold it against the visitor.
  find("#cost-watched").hidden = !hasWatched(fingerprint);
}
