import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["reports/", "dist/"] },
  js.configs.recommended,
  { ignores: ["examples/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["examples/**/*.js"],
    languageOptions: { globals: globals.node },
    // The methods that the workshop's exercises fill in name their arguments before they use them.
    rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
  },
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Names and titles come from users' scenarios, and must stay text.
      "no-eval": "error",
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
