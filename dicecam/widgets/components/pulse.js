// Tells static/page/pulse.js of each run, and gives it the means to ask for another.
const { pulse } = await import(`${location.origin}/assets/page/pulse.js`);

export default function ({ data, setTriggerValue }) {
  pulse.ran(data, () => {
    setTriggerValue("taps", true);
    setTriggerValue(data.page, true);
  });
}
