// Run from the repository's root, so that it reaches the page as well as its tests.
import js from "@eslint/js";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment"];

export default [
  js.configs.recommended,
  {
    rules: {
      // The type check knows the globals.
      "no-undef": "off",
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markupSinks.map((property) => ({ property, message: "Use h()." }))],
    },
  },
  {
    files: ["lint/triage/page/*.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "ImportDefaultSpecifier, ImportNamespaceSpecifier",
          message: "The page is linked by dropping its imports, so import each name as it is.",
        },
      ],
    },
  },
];
