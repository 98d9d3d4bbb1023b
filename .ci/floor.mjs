// ESLint rules that hold scripts and styles to the oldest browsers that Guessroom
// supports, by MDN's compatibility data. See docs/browsers.md.

import { createRequire } from "node:module";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const floor = { chrome: 90, chrome_android: 90, firefox: 102, safari: 15.4, safari_ios: 15.4 };

/** The browsers at the floor that lack a feature, unless with one of the prefixes. */
function lacking(feature, prefixes = []) {
  const version = (text) => parseFloat(String(text).replace("≤", ""));
  return Object.keys(floor).filter((browser) => {
    const ways = [feature?.__compat?.support[browser] ?? { version_added: "1" }].flat();
    return !ways.some((way) => {
      const plain = !way.flags && !way.alternative_name && (!way.prefix || prefixes.includes(way.prefix));
      return plain && version(way.version_added) <= floor[browser] && !(version(way.version_removed) <= floor[browser]);
    });
  });
}

/** Makes a rule from its visitors, which are given a function to check a feature with. */
const rule = (visitors) => ({
  meta: { schema: [{ type: "array", description: "Names that are let through" }] },
  create(context) {
    const check = (node, name, feature, prefixes) => {
      const browsers = lacking(feature, prefixes).map((browser) => `${browser} ${floor[browser]}`);
      if (browsers.length > 0 && !context.options[0]?.includes(name.split(": ")[0])) context.report({ loc: node.loc, message: `${name} is missing from ${browsers.join(", ")}.` });
    };
    return visitors(check, context.sourceCode);
  },
});

const units = { dvh: "viewport_percentage_units_dynamic", svh: "viewport_percentage_units_small", lvh: "viewport_percentage_units_large", cqh: "container_query_length_units" };
const unit = (name) => css.types.length[units[name.replace(/^([dsl]v|cq)\w+/, "$1h")] ?? name];
const cssFunction = (name) => css.types[name] ?? css.types.color[name] ?? css.types.gradient[name] ?? css.types.image[name];

// What is inside @supports is not checked.
const styles = rule((check, source) => {
  let guards = 0;
  const use = (...what) => guards === 0 && check(...what);
  return {
    Atrule(node) {
      use(node, `@${node.name}`, css["at-rules"][node.name]);
      if (node.name === "supports") guards++;
    },
    "Atrule[name=supports]:exit": () => guards--,
    Feature: (node) => use(node, node.name, css["at-rules"].media[node.name]),
    FeatureRange: (node) => use(node, "a range in a media query", css["at-rules"].media.range_syntax),
    "Rule Rule, NestingSelector": (node) => use(node, "nesting", css.selectors.nesting),
    "Nth[selector]": (node) => use(node, ":nth-child(of)", css.selectors["nth-child"].of_syntax),
    "PseudoClassSelector, PseudoElementSelector": (node) => use(node, `:${node.name}`, css.selectors[node.name]),
    Declaration(node) {
      const property = css.properties[node.property];
      const prefixes = ["-webkit-", "-moz-"].filter((prefix) => source.getParent(node).children?.some((other) => other.property === prefix + node.property));
      use(node, node.property, property, prefixes);
      // The value is read as text, because a custom property's is not parsed.
      const value = source.getText(node.value).replace(/"[^"]*"/g, "");
      for (const [, name] of value.matchAll(/\d([a-z]+)\b/g)) use(node, name, unit(name));
      for (const [, name] of value.matchAll(/([a-z-]+)\(/g)) use(node, `${name}()`, cssFunction(name));
      for (const [word] of value.matchAll(/[a-z-]+/g)) use(node, `${node.property}: ${word}`, property?.[word], prefixes);
    },
  };
});

// An object's type is not known here, so a member is reported when no interface has
// it at the floor. A use of the form object.member?.() is its own check.
const members = new Map();
for (const owner of [...Object.values(api), ...Object.values(javascript.builtins)]) {
  for (const [key, feature] of Object.entries(owner)) {
    const name = key.replace(/_static$/, "");
    if (!members.has(name) || lacking(feature).length < lacking(members.get(name)).length) members.set(name, feature);
  }
}

const scripts = rule((check, source) => ({
  "MemberExpression[computed=false] > Identifier.property"(node) {
    const { object, parent } = node.parent;
    const owner = api[object.name] ?? javascript.builtins[object.name];
    if (!parent.optional) check(node, node.name, owner?.[`${node.name}_static`] ?? owner?.[node.name] ?? members.get(node.name));
  },
  "Literal[regex]": (node) => /\(\?<[=!]/.test(node.raw) && check(node, "lookbehind", javascript.regular_expressions.lookbehind_assertion),
  "Literal[raw=/:has\\(/], TemplateElement[value.raw=/:has\\(/]": (node) => check(node, ":has", css.selectors.has),
  "Program:exit"(program) {
    const scope = source.getScope(program);
    for (const { identifier } of [...scope.through, ...scope.variables.flatMap((variable) => (variable.defs.length > 0 ? [] : variable.references))]) {
      check(identifier, identifier.name, api[identifier.name] ?? api.Window[identifier.name] ?? javascript.builtins[identifier.name]);
    }
  },
}));

export default { rules: { styles, scripts } };
