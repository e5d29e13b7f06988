// Paths are relative to the top of the checkout, where `npm run lint` starts ESLint.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));
const boot = (file, names) => ({
  files: [`app/boot/${file}`],
  languageOptions: { sourceType: "script", globals: names },
});

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    files: ["tests/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      // An assertion that nobody awaits checks nothing.
      "@typescript-eslint/no-floating-promises": "error",
      // Playwright reads a fixture's needs from its first parameter, even when it has none.
      "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }],
    },
  },
  boot("page.js", { ...globals.browser, ...readonly("wasm_bindgen") }),
  boot("worker.js", { ...globals.worker, ...readonly("wasm_bindgen") }),
  boot("offline.js", { ...globals.serviceworker, ...readonly("VERSION", "PAGES", "MODULES") }),
];
