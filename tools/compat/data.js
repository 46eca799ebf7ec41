/** Asks MDN's compatibility data. A feature is named by its path there, as `api.Element.animate`. */

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const data = require("@mdn/browser-compat-data");
const { oldestBrowsers } = require("../../package.json");

/** The data at a path, if there is any. */
export function lookUp(path) {
  return path
    .split(".")
    .reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined), data);
}

/** The paths of the features directly under a path. */
export function under(path) {
  const keys = Object.keys(lookUp(path) ?? {}).filter((key) => key !== "__compat");
  return keys.map((key) => `${path}.${key}`);
}

/**
 * Names the oldest browsers that lack a feature, or have only a part of it.
 * `prefixes` are those that it is also written with in the same place.
 */
export function lacking(feature, prefixes = []) {
  const { support } = lookUp(feature).__compat;
  const works = (entry, version) =>
    entry.version_added &&
    atLeast(version, entry.version_added) &&
    !(entry.version_removed && atLeast(version, entry.version_removed)) &&
    !(entry.flags || entry.partial_implementation || entry.alternative_name) &&
    (!entry.prefix || prefixes.includes(entry.prefix));
  return Object.entries(oldestBrowsers)
    .filter(([name, version]) => ![support[name]].flat().some((entry) => works(entry, version)))
    .map(([name, version]) => `${name} ${version}`);
}

function atLeast(version, other) {
  return version.localeCompare(other.replace("≤", ""), "en", { numeric: true }) >= 0;
}
