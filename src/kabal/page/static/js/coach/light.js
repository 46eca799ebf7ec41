/** The live light: whether the game can still be won, by shape and word as well as colour. */

import { find, setAttribute, setText, showIcon } from "../common/dom.js";
import { _ } from "../common/words.js";

/** @import { Outlook } from "./outlook.js" */

const LOOKS = {
  winnable: { icon: "check", word: _("Can be won") },
  unwinnable: { icon: "close", word: _("Cannot be won") },
  unknown: { icon: "unknown", word: _("Don't know") },
  waiting: { icon: "dots", word: _("Looking …") },
};

const light = find("#light");

/**
 * @param {boolean} wanted
 * @param {Outlook | null} outlook
 */
export function showLight(wanted, outlook) {
  light.hidden = !wanted;
  if (!wanted) delete light.dataset.look;
  const look = outlook?.verdict ?? (outlook?.failure ? "unknown" : "waiting");
  // Most answers come at once, and the light should not blink at every move.
  if (!wanted || (look === "waiting" && !outlook?.waiting && light.dataset.look)) return;
  const { icon, word } = LOOKS[look];
  setAttribute(light, "data-look", look);
  setAttribute(
    light,
    "title",
    outlook?.verdict ? word : outlook?.failure || outlook?.waiting || word,
  );
  showIcon(light, icon);
  setText(find("span", light), word);
}
