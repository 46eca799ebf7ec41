/** Finds what the oldest browsers lack in a set of files. */

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { lacking, lookUp } from "./data.js";
import { markupFeatures } from "./markup.js";
import { scriptFeatures } from "./scripts.js";
import { styleFeatures } from "./styles.js";

const READERS = { ".css": styleFeatures, ".html": markupFeatures, ".svg": markupFeatures };

/** @param {string[]} files absolute paths; other kinds than the page's own are passed over */
export function faultsIn(files) {
  const scripts = files.filter((file) => extname(file) === ".js");
  const inScripts = scriptFeatures(scripts);
  const usesIn = (file) =>
    inScripts[scripts.indexOf(file)] ?? READERS[extname(file)]?.(readFileSync(file, "utf8")) ?? [];
  return files
    .flatMap((file) => usesIn(file).map((use) => ({ file, ...use })))
    .filter(({ feature }) => lookUp(feature)?.__compat)
    .map((use) => ({ ...use, browsers: lacking(use.feature, use.prefixes) }))
    .filter(({ browsers }) => browsers.length);
}
