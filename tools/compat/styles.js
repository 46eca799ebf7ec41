/** Lists the features that CSS uses. */

import { parse, walk } from "css-tree";
import { under } from "./data.js";

const PREFIX = /^-(webkit|moz)-/;
const TYPES = ["css.types", ...under("css.types")];
const UNIT_GROUPS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];

/** @param {string} context what the text is: "stylesheet", "selectorList" or "mediaQueryList" */
export function styleFeatures(text, context = "stylesheet") {
  const uses = [];
  // The parser takes a nested rule with no & for a broken declaration.
  const onParseError = (error, skipped) => {
    if (!skipped.value?.includes("{")) throw error;
    uses.push({ feature: "css.selectors.nesting", line: error.line });
  };
  const tree = parse(text, { context, positions: true, parseCustomProperty: true, onParseError });
  walk(tree, function (node) {
    const prefixes = prefixesBeside(this.declaration ?? node, this.block);
    for (const feature of featuresOf(node, this)) {
      uses.push({ feature, line: node.loc.start.line, prefixes });
    }
  });
  return uses;
}

function featuresOf(node, { rule, atrule, declaration }) {
  const name = typeof node.name === "string" ? node.name.toLowerCase() : "";
  const property = `css.properties.${declaration?.property}`;
  const nested = rule ? ["css.selectors.nesting"] : [];
  switch (node.type) {
    case "Rule":
      return nested;
    case "Atrule":
      return [`css.at-rules.${name}`, ...nested];
    case "Feature":
      return [`css.at-rules.${atrule?.name ?? "media"}.${name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return declaration ? [`${property}.${name}`, `css.types.global_keywords.${name}`] : [];
    case "Function": {
      const relative = node.children.first?.name === "from";
      const paths = [property, ...TYPES].map((type) => `${type}.${name}`);
      return relative ? [...paths, `css.types.color.${name}.relative_syntax`] : paths;
    }
    case "Dimension": {
      const group = UNIT_GROUPS.find(([pattern]) => pattern.test(node.unit))?.[1];
      return [`css.types.length.${group ?? node.unit}`];
    }
    default:
      return [];
  }
}

function prefixesBeside({ property }, block) {
  const others = block?.children.toArray().map((each) => each.property ?? "") ?? [];
  return others
    .filter((other) => PREFIX.test(other) && other.replace(PREFIX, "") === property)
    .map((other) => other.match(PREFIX)[0]);
}
