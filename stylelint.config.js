export default {
  extends: "stylelint-config-recommended",
  rules: { "no-descending-specificity": null },
  overrides: [
    {
      files: ["dicecam/web/static/*.css", "dicecam/web/static/scoreboard/*.css"],
      plugins: ["stylelint-no-unsupported-browser-features"],
      rules: {
        "plugin/no-unsupported-browser-features": [
          true,
          {
            browsers: ["chrome 63", "ios_saf 13.0"],
            // What those lack of the first two is `overflow: clip` and fading to `transparent`. A browser that does
            // not know the third has no such setting to respect.
            ignore: ["css-overflow", "css-gradients", "prefers-reduced-motion"],
          },
        ],
        "declaration-property-value-disallowed-list": { overflow: ["clip", "/ /"] },
        // Too new, and unknown to the plugin.
        "property-disallowed-list": ["gap", "inset", "aspect-ratio", "translate", "rotate", "scale"],
      },
    },
  ],
};
