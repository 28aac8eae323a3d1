// Keeps the screen on. Browsers offer that only on this computer or over https, drop it whenever the page is hidden,
// and may want a recent tap first.

let wanted = false;
let lock = null;

async function apply() {
  if (!navigator.wakeLock) return;
  if (wanted && (!lock || lock.released)) lock = await navigator.wakeLock.request("screen").catch(() => null);
  if (!wanted && lock) lock.release();
}

for (const chance of ["visibilitychange", "click"]) document.addEventListener(chance, apply);

export function keepAwake(on) {
  wanted = on;
  apply();
}
