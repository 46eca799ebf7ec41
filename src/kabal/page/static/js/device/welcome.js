/** Gets the table ready for play with no connection, and says so once. */

import { isAlone } from "../common/site.js";
import { sleep } from "../common/sleep.js";
import { readStored, store } from "../common/storage.js";
import { inform, silence } from "../common/toast.js";
import { _ } from "../common/words.js";
import { startsOnDevice } from "../session/hosts.js";
import { homeScreenTip } from "./home-screen.js";
import { ready, takeOver } from "./hosting.js";
import { noteLastTable } from "./opening.js";

const RETRY_AFTER_MS = 24 * 3600 * 1000;
const WARM_AFTER_MS = 1500;

const hasJustFailed = Date.now() - readStored("device-failed") < RETRY_AFTER_MS;
if (!startsOnDevice && !hasJustFailed) takeOver();

/** Gives the way to note each table, once the device is the host. */
export const whenReady = ready.then(() => noteLastTable);

ready.then(async (device) => {
  // In this time the offer of the guide, which has waited for the download, gets its turn.
  await sleep(WARM_AFTER_MS);
  device.warmCoach();
  await silence();
  if (readStored("told-offline") || !store("told-offline", true)) return;
  inform(`${_("Kabal now works with no connection.")} ${homeScreenTip()}`.trim());
  if (!(await navigator.storage?.persist()) && isAlone) {
    await silence();
    inform(_("The browser may clear your games. You can keep a copy under “Your data”."));
  }
});
