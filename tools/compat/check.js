/** Checks the page against the `oldestBrowsers` in package.json. */

import { readdirSync } from "node:fs";
import { relative, resolve } from "node:path";
import { isAllowed } from "./allowed.js";
import { faultsIn } from "./faults.js";

const files = ["src/kabal/page/static", "src/kabal/page/templates"].flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => resolve(folder, name)),
);
const complaints = faultsIn(files)
  .filter((fault) => !isAllowed(fault))
  .map(({ file, line, feature, browsers }) => {
    return `${relative(".", file)}:${line} ${feature} is not whole in ${browsers.join(", ")}`;
  });
for (const complaint of new Set(complaints)) console.error(complaint);
if (complaints.length) process.exitCode = 1;
else console.log("The page needs nothing that the oldest browsers lack.");
