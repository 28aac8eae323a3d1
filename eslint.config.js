import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

const STATIC = "dicecam/web/static";

// Syntax and built-ins by the year of the standard, and the browser's own interfaces by the browsers' versions.
function oldBrowsers(files, year, targets, ignores = []) {
  return {
    files,
    ignores,
    plugins: { compat, "es-x": esX },
    settings: { targets, "es-x": { aggressive: true } },
    rules: { "compat/compat": "error", ...esX.configs[`flat/restrict-to-es${year}`].rules },
  };
}

export default [
  { ignores: [".venv*", "build", "runs"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "max-len": ["error", { code: 120 }] },
  },
  // The scoreboard, and the modules that it shares.
  oldBrowsers([`${STATIC}/*.js`, `${STATIC}/scoreboard/*.js`], 2017, ["chrome 63", "ios_saf 13.0"], ["**/shell.js"]),
  // A phone as the camera. The panel and its worker run only beside Streamlit.
  oldBrowsers([`${STATIC}/camera/*.js`], 2020, ["chrome 80", "ios_saf 13.4"], ["**/{panel,background,worker}.js"]),
  {
    files: [`${STATIC}/shell.js`],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-var": "off", "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
];
