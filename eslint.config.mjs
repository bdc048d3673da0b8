import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["**/*.mjs", "editors/**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["report/*.js"], languageOptions: { globals: globals.browser, sourceType: "script" } },
];
