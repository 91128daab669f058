import js from "@eslint/js";
import globals from "globals";

export default [
  // The demo's page is older than this check.
  { ignores: [".venv*", "bot/playground"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
