// Reruns the page when the server says that something changed. `data.mark` is the state that the page shows.

const RECONNECT_MS = 1000;
const ASK_AGAIN_MS = 1500;
const LOOK_MS = 50;

function connect(pulse) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/changes`);
  socket.onmessage = (message) => {
    pulse.latest = message.data;
    catchUp(pulse);
  };
  socket.onclose = () => setTimeout(() => connect(pulse), RECONNECT_MS);
}

function catchUp(pulse) {
  clearTimeout(pulse.timeout);
  if (pulse.latest === null || !isAfter(pulse.latest, pulse.shown)) return;
  // The page that made the change is already rerunning, and will show it without being asked.
  const busy = document.querySelector('[data-test-script-state="running"], [data-test-script-state="rerunRequested"]');
  if (!busy) pulse.rerun();
  pulse.timeout = setTimeout(() => catchUp(pulse), busy ? LOOK_MS : ASK_AGAIN_MS);
}

// A mark is "start.count". The count only rises while the server runs.
function isAfter(mark, other) {
  const [start, count] = mark.split(".");
  const [otherStart, otherCount] = other.split(".");
  return start !== otherStart || Number(count) > Number(otherCount);
}

export default function ({ data, setTriggerValue }) {
  const isFirst = !window.dicecamPulse;
  const pulse = (window.dicecamPulse ??= { latest: null });
  pulse.shown = data.mark;
  pulse.rerun = () => setTriggerValue("changed", pulse.latest);
  if (isFirst) connect(pulse);
  catchUp(pulse);
}
