import js from "@eslint/js";
import globals from "globals";

// Paths start at the repository's root, where the lint script runs.
export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["interop/**/*.js", ".ci/hosts/*.js"], languageOptions: { globals: globals.node } },
  { files: ["internal/page/**/*.js", "interop/page/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["internal/page/**/*.js"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Build elements with dom.js, so that text stays text." })),
      ],
    },
  },
];
