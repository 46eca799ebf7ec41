/** How to put Kabal on the home screen. */

import { _ } from "../common/words.js";

/** Empty where it is there already, or there is no such thing. */
export function homeScreenTip() {
  if (matchMedia("(display-mode: standalone), (pointer: fine)").matches) return "";
  // Only Safari has this, and it offers no prompt of its own.
  return "standalone" in navigator
    ? _("For an icon, tap Share and then “Add to Home Screen”.")
    : _("For an icon, choose “Add to Home screen” in the browser’s menu.");
}
