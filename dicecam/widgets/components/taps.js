// Reports a tap on an entry of the pad.

const { onPadTap } = await import(`${location.origin}/assets/page/taps.js`);

export default function ({ setTriggerValue }) {
  return onPadTap((entry) => setTriggerValue("tapped", entry));
}
