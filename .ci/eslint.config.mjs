import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

import floor from "./floor.mjs";

// A browser without these loses only polish.
const polish = [
  "accent-color", "cursor", "forced-color-adjust", "forced-colors", "text-size-adjust",
  "-webkit-tap-highlight-color", ":-webkit-progress-bar", ":-webkit-progress-value", ":-moz-progress-bar",
];

// These are members of our objects, htmx's or Intl's, and also of some newer interface.
const namesakes = ["capture", "changed", "config", "createHTML", "createScript", "delay", "fetch", "format", "interval", "path", "sourceElement", "transition", "turn"];

// htmx tests for these, or uses them only for what htmxConfig turns off.
const optionalInHtmx = ["adoptedStyleSheets", "canIntercept", "hashChange", "moveBefore", "navigation", "navigationType", "replaceSync", "startViewTransition"];

export default [
  { plugins: { css, floor } },
  {
    files: ["static/js/**/*.js", "static/start/*.js"],
    languageOptions: { ecmaVersion: 2021, globals: { ...globals.browser, htmx: "readonly", scripts: "readonly" } },
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "no-var": "error", "prefer-const": "error", "floor/scripts": ["error", [...namesakes, "at"]] }, // tsc finds an array's at
  },
  {
    files: ["static/vendor/*.js"],
    languageOptions: { ecmaVersion: 2022 }, // for private methods, which the floor has
    rules: { "floor/scripts": ["error", [...namesakes, ...optionalInHtmx]] },
  },
  {
    files: ["static/css/**/*.css"],
    language: "css/css",
    rules: { "floor/styles": ["error", polish] },
  },
];
