// Reports the keys that score.

const { onKeys } = await import(`${location.origin}/assets/page/keys.js`);

export default function ({ setStateValue }) {
  return onKeys((typed) => setStateValue("typed", typed));
}
