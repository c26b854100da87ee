// Run from the top folder, so that it covers the page as well as these tests.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-shadow": "error",
      // Names from charts and recordings must stay text.
      "no-restricted-syntax": ["error", "JSXAttribute[name.name='dangerouslySetInnerHTML']"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["lib/**/page/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.jsx"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    // ESLint does not see a component's use in JSX. tsc does.
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z][a-z]" }] },
  },
  { files: ["**/bundle.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
