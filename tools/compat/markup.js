/** Lists the features that a template or a drawing uses. */

import { Parser } from "htmlparser2";
import { lookUp } from "./data.js";
import { styleFeatures } from "./styles.js";

const JINJA = /\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}/gs;

export function markupFeatures(template) {
  const text = template.replace(JINJA, (tag) => tag.replace(/[^\n]/g, " "));
  const uses = [];
  const onopentag = (tag, attributes) => {
    const line = text.slice(0, parser.startIndex).split("\n").length;
    for (const feature of featuresOf(tag, attributes)) uses.push({ feature, line });
  };
  const parser = new Parser({ onopentag }, { lowerCaseAttributeNames: false });
  parser.end(text);
  return uses;
}

function* featuresOf(tag, attributes) {
  const language = lookUp(`html.elements.${tag}`) ? "html" : "svg";
  const element = `${language}.elements.${tag}`;
  yield element;
  for (const [name, value] of Object.entries(attributes)) {
    yield `${language}.global_attributes.${name}`;
    yield* [name, `${name}.${value}`, `${name}_${value}`].map((key) => `${element}.${key}`);
  }
  if (attributes.media) {
    yield* styleFeatures(attributes.media, "mediaQueryList").map((use) => use.feature);
  }
}
