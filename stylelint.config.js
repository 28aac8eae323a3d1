export default {
  extends: "stylelint-config-recommended",
  rules: { "no-descending-specificity": null },
  overrides: [
    {
      files: ["dicecam/web/static/*.css", "dicecam/web/static/scoreboard/*.css"],
      plugins: ["stylelint-no-unsupported-browser-features"],
      rules: {
        "plugin/no-unsupported-browser-features": [true, { browsers: ["chrome 63", "ios_saf 13.0"] }],
      },
    },
  ],
};
