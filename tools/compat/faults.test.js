/** The check finds each kind of feature that is too new, and no fault in what is old enough. */

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { faultsIn } from "./faults.js";

const SAMPLES = [
  ["css", "a { --ink: light-dark(red, blue) }", "css.types.color.light-dark"],
  ["css", "a { color: color-mix(in srgb, red, blue) }", "css.types.color.color-mix"],
  ["css", "a { color: rgb(from red r g b) }", "css.types.color.rgb.relative_syntax"],
  ["css", "a { field-sizing: content }", "css.properties.field-sizing"],
  ["css", "a { grid-template-rows: subgrid }", "css.properties.grid-template-rows.subgrid"],
  ["css", "a { height: 1lh }", "css.types.length.lh"],
  ["css", "a:has(b) { top: 0 }", "css.selectors.has"],
  ["css", "a { & b { top: 0 } }", "css.selectors.nesting"],
  ["css", "a { b { top: 0 } }", "css.selectors.nesting"],
  ["css", "@starting-style { a { top: 0 } }", "css.at-rules.starting-style"],
  ["css", "@media (width < 1px) {}", "css.at-rules.media.range_syntax"],
  ["css", "a { user-select: none }", "css.properties.user-select"],
  ["css", "a { user-select: none; -webkit-user-select: none; inset: min(1px, 1dvh) }"],
  ["js", "[1].toSorted();", "javascript.builtins.Array.toSorted"],
  ["js", "JSON.parse('[]').toReversed();", "javascript.builtins.Array.toReversed"],
  ["js", "new Map().keys().map(String);", "javascript.builtins.Iterator.map"],
  ["js", "Object.groupBy([], String);", "javascript.builtins.Object.groupBy"],
  ["js", "AbortSignal.timeout(1);", "api.AbortSignal.timeout_static"],
  ["js", "document.querySelector('a')?.ariaBusy;", "api.Element.ariaBusy"],
  ["js", "const { ariaHidden } = document.body;", "api.Element.ariaHidden"],
  ["js", "new CompressionStream('gzip');", "api.CompressionStream"],
  ["js", "document.body.addEventListener('scrollend', String);", "api.Element.scrollend_event"],
  [
    "js",
    "document.body.focus({ focusVisible: true });",
    "api.HTMLElement.focus.options_focusVisible_parameter",
  ],
  ["js", "document.querySelector('a:has(b)');", "css.selectors.has"],
  ["js", "class A { a = (1 + 1) * 2 }", "javascript.classes.public_class_fields"],
  ["js", "await 1;", "javascript.operators.await.top_level"],
  ["js", "/(?<=a)b/;", "javascript.regular_expressions.lookbehind_assertion"],
  ["js", "class A { static {} }", "javascript.classes.static.initialization_blocks"],
  ["js", "const own = { toSorted() {} }; own.toSorted(); async () => await [1].findLast(String);"],
  ["html", "<search></search>", "html.elements.search"],
  ["html", '<p {% if a > 1 %}popover{% endif %} id="{{ "a" }}">', "html.global_attributes.popover"],
  ["html", "<dialog><button>Close</button></dialog>"],
];

const folder = mkdtempSync(join(tmpdir(), "compat-"));
const files = SAMPLES.map(([kind, text], number) => {
  const file = join(folder, `${number}.${kind}`);
  writeFileSync(file, kind === "js" ? `${text}\nexport {};` : text);
  return file;
});
const faults = faultsIn(files);
rmSync(folder, { recursive: true });

SAMPLES.forEach(([, text, feature], number) => {
  test(text, () => {
    const found = faults.filter(({ file }) => file === files[number]).map((fault) => fault.feature);
    if (feature) assert.ok(found.includes(feature), `found only: ${found}`);
    else assert.deepEqual(found, []);
  });
});
