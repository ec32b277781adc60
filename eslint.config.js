import js from "@eslint/js";
import globals from "globals";

const asText = { message: "Papers' text must stay text: build nodes with element()." };

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", { property: "innerHTML", ...asText }, { property: "insertAdjacentHTML", ...asText }],
    },
  },
];
