// Counts down from what the server says is left, so the clocks of the devices need not agree.

const TICK_MS = 100;
const ENDING_SECONDS = 10;

// Browsers allow sound only once someone has touched the page, and Safari only from within that touch.
function audio() {
  if (!window.dicecamAudio) {
    window.dicecamAudio = new AudioContext();
    for (const touch of ["pointerup", "keydown"]) {
      document.addEventListener(touch, () => window.dicecamAudio.resume());
    }
  }
  return window.dicecamAudio;
}

function buzz() {
  const context = audio();
  navigator.vibrate?.([300, 100, 300]);
  if (context.state !== "running") return; // it would sound at the next touch, long after the minute
  for (const start of [0, 0.35, 0.7]) {
    const tone = new OscillatorNode(context, { type: "square", frequency: 330 });
    tone.connect(new GainNode(context, { gain: 0.2 })).connect(context.destination);
    tone.start(context.currentTime + start);
    tone.stop(context.currentTime + start + (start < 0.7 ? 0.22 : 0.7));
  }
}

export default function ({ data, parentElement }) {
  const timer = parentElement.querySelector(".timer");
  const end = performance.now() + data.left * 1000;
  audio();
  clearInterval(timer.ticking);

  const tick = () => {
    const left = data.running ? Math.max(0, (end - performance.now()) / 1000) : data.left;
    const seconds = Math.ceil(left);
    timer.querySelector(".time").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    timer.querySelector(".state").textContent = left === 0 ? "Time's up!" : data.running ? "" : data.idle;
    timer.querySelector(".sand").style.width = `${(100 * left) / data.full}%`;
    timer.classList.toggle("ending", left <= ENDING_SECONDS);
    timer.classList.toggle("over", left === 0);
    if (left === 0 && timer.wasCounting) buzz();
    timer.wasCounting = data.running && left > 0;
    if (!timer.wasCounting) clearInterval(timer.ticking);
  };
  timer.ticking = setInterval(tick, TICK_MS);
  tick();
  return () => clearInterval(timer.ticking);
}
