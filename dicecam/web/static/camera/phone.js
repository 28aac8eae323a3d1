// The page that makes a phone the camera. It starts by itself, and starts again after whatever interrupts it.

import { Feed } from "./feed.js";
import { ask } from "./server.js";
import { PageStills } from "./stills.js";
import { View } from "./view.js";
import { Webcam } from "./webcam.js";

const LONG_LOST_MS = 20000;
const RELOAD = "If dicecam is running, tap Reload, or scan the host's code again: its address may have changed.";

const view = new View(document.querySelector(".live"));
const webcam = new Webcam(view.part("video"));
const [torch, zoom] = [view.part(".torch"), view.part(".zoom input")];
const lens = {}; // the torch and zoom that were chosen, which a camera forgets when it is opened again
let wanted = true;
let lostAt = null;

const feed = new Feed(new PageStills(), {
  send: (jpeg, query) => ask("/api/camera/frame", location.hash.slice(1), query, jpeg),

  opened() {
    const can = webcam.track.getCapabilities?.() ?? {};
    if (can.zoom) Object.assign(zoom, { min: can.zoom.min, max: can.zoom.max, value: lens.zoom ?? 1 });
    view.offer({ ".picture": true, ".torch": can.torch, ".zoom": can.zoom, ".retry": false });
    setLens({});
  },

  answered(answer) {
    if (answer.stop || answer.refused) {
      wanted = false;
      feed.stop();
      return showOff(answer.error, answer.stop);
    }
    view.tell(answer);
    lostAt = answer.lost ? (lostAt ?? Date.now()) : null;
    // Only loading the page again can show the browser's warning for a new certificate.
    const longLost = lostAt !== null && Date.now() - lostAt > LONG_LOST_MS;
    if (longLost) view.say(".hint", RELOAD);
    view.offer({ ".reload": longLost });
  },

  failed: (fault) => showOff(fault.message, true),
});

function showOff(reason, canStart) {
  view.show("failed", "Not watching", reason);
  view.offer({ ".picture": false, ".torch": false, ".zoom": false, ".reload": false, ".retry": canStart });
}

function start() {
  wanted = true;
  view.show("starting", "Starting", "Allow the camera if the browser asks.");
  feed.start(webcam);
}

function setLens(change) {
  Object.assign(lens, change);
  torch.setAttribute("aria-pressed", Boolean(lens.torch));
  if (Object.keys(lens).length) webcam.track?.applyConstraints({ advanced: [lens] }).catch(() => {});
}

torch.onclick = () => setLens({ torch: !lens.torch });
zoom.oninput = () => {
  setLens({ zoom: Number(zoom.value) });
  feed.newStream(true);
};
view.part("video").addEventListener("resize", () => feed.newStream(false)); // the phone was turned
view.part(".retry").onclick = start;
view.part(".reload").onclick = () => location.reload();
// A locked phone, or one in another app, takes the camera away.
document.addEventListener("visibilitychange", () => (document.hidden ? feed.stop() : wanted && start()));
window.addEventListener("pageshow", ({ persisted }) => persisted && wanted && start());
window.addEventListener("hashchange", start); // a new code was scanned
start();
