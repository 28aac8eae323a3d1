// The turn's timer. It counts down from what the server says is left, so the devices' clocks need not agree.

import { TUNES, play } from "./sound.js";

const TICK_MS = 100;
const ENDING_SECONDS = 10;

// `timer` holds a .time, a .state and a .sand. Returns the function that stops the count.
export function countDown(timer, { full, left, running, idle }) {
  const end = performance.now() + left * 1000;
  let counting = false;

  function tick() {
    const now = running ? Math.max(0, (end - performance.now()) / 1000) : left;
    const seconds = Math.ceil(now);
    timer.querySelector(".time").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    timer.querySelector(".state").textContent = now === 0 ? "Time's up!" : running ? "" : idle;
    timer.querySelector(".sand").style.width = `${(100 * now) / full}%`;
    timer.classList.toggle("ending", now <= ENDING_SECONDS);
    timer.classList.toggle("over", now === 0);
    if (now === 0 && counting) {
      if (navigator.vibrate) navigator.vibrate([300, 100, 300]);
      play(TUNES.buzzer);
    }
    counting = running && now > 0;
    if (!counting) clearInterval(ticking);
  }

  const ticking = setInterval(tick, TICK_MS);
  tick();
  return () => clearInterval(ticking);
}
