import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "bench/.peers", "shared"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["crates/lifeloom-cli/web/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names and comments from files must stay text.",
        })),
      ],
    },
  },
  { files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];
