/** The page where a player links another device, and exports, imports or deletes their data. */

import { find, make } from "../common/dom.js";
import { isAlone } from "../common/site.js";
import { store, storedKeys } from "../common/storage.js";
import { _ } from "../common/words.js";
import { homeScreenTip } from "../device/home-screen.js";
import { startsOnDevice } from "../session/hosts.js";
import { ask, download } from "../session/transport.js";
import { doubting, isCertain } from "./doubt.js";

/** @type {HTMLInputElement} */
const link = find("#link");
/** @type {HTMLInputElement} */
const picker = find("#file");
/** @type {HTMLDialogElement} */
const question = find("#confirm-delete");
// A large file takes as long as it takes.
const UNHURRIED = { signal: null };

/**
 * Does a control's work, and says beside it how that went.
 * @param {Element} control
 * @param {string} event
 * @param {() => Promise<string>} work
 */
function handle(control, event, work) {
  const section = control.closest("section") ?? find("section:last-of-type");
  const outcome = find(".outcome", section);
  control.addEventListener(event, async () => {
    for (const each of document.querySelectorAll(".outcome")) each.textContent = "";
    outcome.classList.remove("failed");
    outcome.textContent = _("Just a moment…");
    outcome.textContent = await work().catch((error) => {
      outcome.classList.add("failed");
      return error.message;
    });
  });
}

if (startsOnDevice) describeDevice();

/** Says only what is so: that it works offline, and what the browser has promised. */
async function describeDevice() {
  find("#device").hidden = false;
  find("#home-screen").textContent = homeScreenTip();
  const isLasting = await navigator.storage?.persisted();
  const caution = isAlone
    ? _(
        "The browser may clear your games when it is short of space. Safari also does so after a week without a visit, unless Kabal is on the home screen. Export a file now and then.",
      )
    : _(
        "The browser may clear this copy. Only the games that have not yet reached the server would be lost.",
      );
  find("#lasting").textContent = isLasting
    ? _("The browser has promised not to clear your games by itself.")
    : caution;
  const device = await (await import("../device/hosting.js")).ready;
  find("#offline").hidden = false;
  find("#unsent").hidden = isAlone || (await device.sync());
}

/** @param {boolean} isKnown */
function showPlayer(isKnown) {
  for (const button of document.querySelectorAll("[data-needs-player]")) {
    button.toggleAttribute("disabled", !isKnown);
  }
}

handle(find("#make-link"), "click", async () => {
  const { address, only_here, path, size } = await ask("data/link", {});
  find("#invitation svg").setAttribute("viewBox", `0 0 ${size} ${size}`);
  find("#invitation path").setAttribute("d", path);
  find("#invitation").hidden = false;
  link.value = address;
  return only_here
    ? _("This link works only on this computer. For a phone, start Kabal with “serve --lan”.")
    : _("The link is ready.");
});

handle(find("#copy-link"), "click", async () => {
  link.select();
  return document.execCommand("copy") ? _("The link is copied.") : _("Copy the selected link.");
});

handle(find("#export"), "click", async () => {
  const { name, content } = await download("data/export").catch((error) => {
    // The browser has only its own words for a download that breaks off.
    const cause = error instanceof TypeError ? _("No connection.") : error.message;
    throw new Error(`${_("Nothing was exported.")} ${cause}`);
  });
  const anchor = make("a", "");
  anchor.href = URL.createObjectURL(content);
  anchor.download = name;
  anchor.click();
  return name.endsWith(".zip")
    ? _("Exported as {name}. To import it, unpack it and choose all the files in it.", { name })
    : _("Exported as {name}.", { name });
});

find("#import").addEventListener("click", () => picker.click());

handle(picker, "change", async () => {
  const files = [...(picker.files ?? [])];
  picker.value = "";
  const sums = { added: 0, updated: 0, known: 0 };
  for (const [done, file] of files.entries()) {
    const counts = await ask("data/import", file, UNHURRIED).catch((error) => {
      throw importFailure(error, file, done);
    });
    showPlayer(true);
    sums.added += counts.added;
    sums.updated += counts.updated;
    sums.known += counts.known;
  }
  if (!files.length) return "";
  return _("Imported. New games: {added}. Updated: {updated}. Here already: {known}.", sums);
});

/**
 * @param {Error} error
 * @param {File} file
 * @param {number} done how many files were imported before this one
 */
function importFailure(error, { name }, done) {
  if (!isCertain(error)) {
    return doubting(error, _("The import may be unfinished. Repeating it counts no game twice."));
  }
  const outcome = done
    ? _("Files imported: {done}. The import stopped at {name}.", { done, name })
    : _("Nothing was imported.");
  return new Error(`${outcome} ${error.message}`);
}

find("#delete").addEventListener("click", () => {
  question.returnValue = "";
  question.showModal();
});

handle(question, "close", async () => {
  if (question.returnValue !== "yes") return "";
  await ask("data/delete", {}, UNHURRIED).catch((error) => {
    throw doubting(error, _("Your data may or may not be deleted. Try again to make sure."));
  });
  for (const key of storedKeys("")) store(key, null);
  showPlayer(false);
  find("#invitation").hidden = true;
  // The button that had the focus is disabled now.
  find("section:last-of-type .outcome").focus();
  return _("All your data is deleted.");
});
