// Run from the root of the checkout, with --config.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "bindings/js/built-by-npm-pack.js", "bindings/js/dist/"] },
  js.configs.recommended,
  { files: ["examples/playground/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["bindings/js/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  {
    files: ["**/*.mjs", "**/*.cjs", "**/tests/**", "examples/node/*"],
    languageOptions: { globals: globals.node },
  },
];
