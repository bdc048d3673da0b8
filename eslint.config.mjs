import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["**/*.mjs", "editors/**/*.js"], languageOptions: { globals: globals.node } },
  // These are joined into one script and use each other's names, which only tsc can follow.
  { files: ["report/*.js"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
];
