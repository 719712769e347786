const css = require("@eslint/css").default;
const js = require("@eslint/js");
const html = require("@html-eslint/eslint-plugin");
const globals = require("globals");

module.exports = [
  { files: ["**/*.{js,cjs,mjs}"], ...js.configs.recommended },
  { files: ["**/*.{js,cjs,mjs}"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.{js,cjs,mjs}"], ignores: ["lua/**"], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.css"],
    language: "css/css",
    ...css.configs.recommended,
    rules: {
      ...css.configs.recommended.rules,
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      "css/use-baseline": "off",
    },
  },
  {
    files: ["**/*.html"],
    plugins: { html },
    language: "html/html",
    rules: {
      "html/no-duplicate-attrs": "error",
      "html/no-duplicate-id": "error",
      "html/no-obsolete-tags": "error",
      "html/require-doctype": "error",
      "html/require-img-alt": "error",
      "html/require-lang": "error",
      "html/require-li-container": "error",
    },
  },
];
