/** Lists the features that scripts use. TypeScript tells whose member each name is. */

import { SyntaxKind as Kind } from "typescript/ast";
import { API } from "typescript/sync";
import { lookUp, under } from "./data.js";
import { styleFeatures } from "./styles.js";

const OPTIONS = { allowJs: true, checkJs: true, strict: true, types: [] };
const SYNTAX = {
  [Kind.ClassStaticBlockDeclaration]: "classes.static.initialization_blocks",
  [Kind.ImportAttributes]: "statements.import.import_attributes",
  [Kind.PrivateIdentifier]: "classes.private_class_methods",
  [Kind.QuestionDotToken]: "operators.optional_chaining",
  [Kind.QuestionQuestionEqualsToken]: "operators.nullish_coalescing_assignment",
};
const IN_PATTERNS = {
  "regular_expressions.lookbehind_assertion": /\(\?<[=!]/,
  "regular_expressions.modifier": /\(\?[ims-]+:/,
  "builtins.RegExp.unicodeSets": /\/\w*v\w*$/,
};
const CSS_ARGUMENTS = {
  closest: "selectorList",
  find: "selectorList",
  matches: "selectorList",
  matchMedia: "mediaQueryList",
  querySelector: "selectorList",
  querySelectorAll: "selectorList",
};

/** Returns the uses in each of these files, in the same order. */
export function scriptFeatures(files) {
  const api = new API({ cwd: process.cwd() });
  try {
    const program = api.createProgram(files, OPTIONS);
    const { checker } = program.getProject();
    return files.map((file) => {
      const source = program.getSourceFile(file);
      const uses = [];
      const visit = (node) => {
        const { line } = source.getLineAndCharacterOfPosition(node.getStart());
        for (const feature of [...syntaxOf(node), ...namesIn(node, checker)]) {
          uses.push({ feature, line: line + 1 });
        }
        node.forEachChild(visit);
      };
      visit(source);
      return uses;
    });
  } finally {
    api.close();
  }
}

function* syntaxOf(node) {
  if (SYNTAX[node.kind]) yield `javascript.${SYNTAX[node.kind]}`;
  if ((node.kind === Kind.AwaitExpression || node.awaitModifier) && !holderOf(node)) {
    yield "javascript.operators.await.top_level";
  }
  // Safari 15 has class fields, but can fail on parentheses in one.
  if (
    node.kind === Kind.ParenthesizedExpression &&
    holderOf(node)?.kind === Kind.PropertyDeclaration
  ) {
    yield "javascript.classes.public_class_fields";
  }
  if (node.kind === Kind.VariableDeclarationList && /^(await )?using /.test(node.getText())) {
    yield "javascript.statements.using";
  }
  if (node.kind === Kind.RegularExpressionLiteral) {
    for (const [feature, sign] of Object.entries(IN_PATTERNS)) {
      if (sign.test(node.text)) yield `javascript.${feature}`;
    }
  }
}

/** The function or class field that a node is in. */
function holderOf({ parent }) {
  if (!parent || parent.parameters || parent.kind === Kind.PropertyDeclaration) return parent;
  return holderOf(parent);
}

function namesIn(node, checker) {
  if (node.arguments) return inArguments(node, checker);
  if (node.awaitModifier) return member(node.expression, "@@asyncIterator", checker);
  if (node.kind === Kind.ObjectBindingPattern) {
    const names = node.elements.map((each) => (each.propertyName ?? each.name).text);
    return names.flatMap((name) => member(node, name, checker));
  }
  return named(node, checker);
}

/** The features that `name` or `object.name` stands for. */
function named(node, checker) {
  if (node.kind === Kind.PropertyAccessExpression) {
    return member(node.expression, node.name.text, checker);
  }
  const isReference = node.kind === Kind.Identifier && node.parent.name !== node;
  if (!isReference) return [];
  const paths = [...pathsOf(node.text), `api.Window.${node.text}`].filter(lookUp);
  return paths.length && isBuiltIn(checker.getSymbolAtLocation(node)) ? paths.slice(0, 1) : [];
}

function member(object, name, checker) {
  const statics = named(object, checker).flatMap((path) => [
    `${path}.${name}_static`,
    `${path}.${name}`,
  ]);
  const owners = ownersOf(checker.getTypeAtLocation(object), checker);
  const event = `${name.replace(/^on/, "")}_event`;
  const own = owners.flatMap(pathsOf).flatMap((path) => [`${path}.${name}`, `${path}.${event}`]);
  if (owners.includes("Window")) own.push(...pathsOf(name));
  if (owners.includes("CSSStyleDeclaration")) {
    own.push(`css.properties.${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`);
  }
  return [...statics, ...own].filter(lookUp).slice(0, 1);
}

/** Names a type and its bases, as the data does. A value with no type may be any of JSON's. */
function ownersOf(type, checker) {
  if (type.intrinsicName === "any") return ["Array", "String"];
  if (type.isUnionType() || type.isIntersectionType()) {
    return type.getTypes().flatMap((each) => ownersOf(each, checker));
  }
  const apparent = checker.getApparentType(type);
  const plain = apparent.isTypeReference() ? apparent.getTarget() : apparent;
  const symbol = plain.getSymbol();
  const name = symbol?.name
    .replace(/^Readonly/, "")
    .replace(/^\w+\d+(Clamped)?Array$/, "TypedArray");
  const bases =
    plain.isClassOrInterface() || plain.isTupleType() ? checker.getBaseTypes(plain) : [];
  return [
    ...(isBuiltIn(symbol) ? [name] : []),
    ...bases.flatMap((base) => ownersOf(base, checker)),
  ];
}

/** Options, names of events, and selectors. */
function inArguments(call, checker) {
  const { expression: callee } = call;
  const [name, [first]] = [(callee.name ?? callee).text, call.arguments];
  if (first?.kind === Kind.StringLiteral && Object.hasOwn(CSS_ARGUMENTS, name)) {
    return styleFeatures(first.text, CSS_ARGUMENTS[name]).map((use) => use.feature);
  }
  if (first?.kind === Kind.StringLiteral && name === "addEventListener") {
    if (callee.expression) return member(callee.expression, `on${first.text}`, checker);
    return [`api.Window.${first.text}_event`];
  }
  const options = call.arguments.flatMap((each) => [...(each.properties ?? [])]);
  const constructs = call.kind === Kind.NewExpression;
  const paths = named(callee, checker).map((path) => (constructs ? `${path}.${name}` : path));
  const isGiven = (path) =>
    options.some((option) => path.split(".").at(-1).split("_").includes(option.name?.text));
  return [...paths, ...paths.flatMap(under).filter(isGiven)];
}

function pathsOf(name) {
  return [`api.${name}`, `javascript.builtins.${name}`, `javascript.builtins.Intl.${name}`];
}

function isBuiltIn(symbol) {
  return symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path)) ?? false;
}
