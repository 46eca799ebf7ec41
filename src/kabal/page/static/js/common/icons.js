/** Copies the icons into the page. Their ids get a prefix, as the page has a #menu of its own. */

import { copies, fetchArt } from "./art.js";

fetchArt("icons.svg").then((icons) => {
  for (const icon of icons.querySelectorAll("[id]")) {
    icon.id = `icon-${icon.id}`;
    copies.append(icon);
  }
  for (const use of document.querySelectorAll("use")) {
    use.href.baseVal = use.href.baseVal.replace(/^.*\/icons\.svg#/, "#icon-");
  }
});
