// The live camera. The video stays in the browser; stills of it go to the server one at a time, and each answer
// says what to show. Nothing here knows a rule of either game.

const LONG_SIDE = 1280;
const RETRY_MS = 1500;
const GIVE_UP_MS = 15000;
const SMALLEST_AREA = 0.16;
const WHOLE = [0, 0, 1, 1];
const MARKS = { pin: "PIN", blank: "", strike: "X", spare: "/", other: "–" };
const TUNES = { read: [660, 880], help: [440, 330, 440] };

const INSECURE =
  "A browser gives a live camera only to the host's own computer, or over https. Score by Photo on this screen, " +
  "or start dicecam with --cert and --key.";
const REFUSED = "The camera was refused. Allow it with the camera sign by the address bar, then try again.";
const MISSING = "No camera was found. Plug one in, or score by Photo or By hand.";
const BUSY = "Another program is using the camera. Close it; a video call is the usual one.";
const UNPLUGGED = "The camera was unplugged or switched off. Plug it in again: the turn is kept.";
const NO_SERVER = "dicecam does not answer. Check that it is still running: the game is kept.";
const CAMERA_ERRORS = {
  NotAllowedError: REFUSED,
  SecurityError: REFUSED,
  NotFoundError: MISSING,
  OverconstrainedError: MISSING,
  NotReadableError: BUSY,
  AbortError: BUSY,
};

// Private windows may refuse storage; the choice then lasts as long as the page.
function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`dicecam.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(`dicecam.${name}`, JSON.stringify(value));
  } catch {}
  return value;
}

// Waits and makes JPEGs in a worker, because a tab in the background slows its own timers to one a second.
class Helper {
  constructor() {
    const code = () => {
      const canvas = new OffscreenCanvas(1, 1);
      onmessage = async ({ data: { id, ms, bitmap, width, height } }) => {
        if (!bitmap) return setTimeout(() => postMessage({ id }), ms);
        Object.assign(canvas, { width, height });
        canvas.getContext("2d").drawImage(bitmap, 0, 0, width, height);
        bitmap.close();
        postMessage({ id, jpeg: await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 }).catch(() => null) });
      };
    };
    this.url = URL.createObjectURL(new Blob([`(${code})()`], { type: "text/javascript" }));
    this.worker = new Worker(this.url);
    this.jobs = new Map();
    this.count = 0;
    this.worker.onmessage = ({ data }) => {
      this.jobs.get(data.id)(data.jpeg);
      this.jobs.delete(data.id);
    };
  }

  ask(job, transfer = []) {
    const id = this.count++;
    this.worker.postMessage({ id, ...job }, transfer);
    return new Promise((resolve) => this.jobs.set(id, resolve));
  }

  wait(ms) {
    return this.ask({ ms });
  }

  async still(video) {
    const bitmap = await createImageBitmap(video).catch(() => null);
    if (!bitmap) return null;
    const scale = Math.min(1, LONG_SIDE / Math.max(bitmap.width, bitmap.height));
    const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.round(side * scale));
    return this.ask({ bitmap, width, height }, [bitmap]);
  }

  close() {
    this.worker.terminate();
    URL.revokeObjectURL(this.url);
  }
}

function play(tune) {
  const context = (window.dicecamAudio ??= new AudioContext());
  context.resume();
  if (context.state !== "running") return;
  tune.forEach((frequency, index) => {
    const start = context.currentTime + index * 0.13;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0.35 });
    volume.gain.setTargetAtTime(0, start + 0.07, 0.03);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.25);
  });
}

function drawMarks(canvas, marks, area) {
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const pen = canvas.getContext("2d");
  const box = [area[0] * width, area[1] * height, (area[2] - area[0]) * width, (area[3] - area[1]) * height];
  pen.fillStyle = "rgb(0 0 0 / 0.6)";
  pen.fillRect(0, 0, width, height);
  pen.clearRect(...box);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  for (const mark of marks) {
    const [x, y, radius] = [mark.x * width, mark.y * height, 0.56 * mark.size * width];
    const label = (MARKS[mark.face] ?? mark.face) + (mark.unsure ? "?" : "");
    pen.font = `700 ${Math.max(11 * devicePixelRatio, 1.2 * radius)}px sans-serif`;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    if (label) {
      pen.fillStyle = "rgb(0 0 0 / 0.6)";
      pen.fill();
    }
    const colour = mark.unsure ? "#ffc233" : mark.face === "pin" ? "#ff8a7a" : "#8ff0b4";
    for (const [style, thickness] of [["black", 3.5], [colour, 1.7]]) {
      pen.strokeStyle = pen.fillStyle = style;
      pen.lineWidth = thickness * devicePixelRatio;
      pen.setLineDash(mark.unsure && style !== "black" ? [5, 4] : []);
      pen.stroke();
      pen[style === "black" ? "strokeText" : "fillText"](label, x, y);
    }
  }
}

class LiveCamera {
  constructor(root, data, askForDemo) {
    Object.assign(this, { root, data, demo: data.demo, marks: [], run: null, paused: false, heard: null });
    this.helper = new Helper();
    this.video = this.part("video");
    this.device = recall("camera", "");
    this.area = this.demo ? WHOLE : recall("area", WHOLE);
    this.listening = new AbortController();
    const on = (target, type, listener) => target?.addEventListener(type, listener, { signal: this.listening.signal });

    on(this.part(".retry"), "click", () => this.start());
    on(this.part(".demo"), "click", askForDemo);
    on(this.part(".own"), "click", () => {
      Object.assign(this, { demo: null, area: recall("area", WHOLE) });
      this.start(true);
    });
    on(this.part(".pause"), "click", () => this.togglePause());
    on(this.part(".area"), "click", () => this.setDrawing(!this.drawing));
    on(this.part(".whole"), "click", () => this.setArea(WHOLE));
    on(this.part(".sound"), "click", () => this.setSound(!this.sound));
    on(this.part("select"), "change", ({ target }) => {
      this.device = remember("camera", target.value);
      this.area = remember("area", WHOLE);
      this.start(true);
    });
    for (const type of ["pointerdown", "pointermove", "pointerup"]) on(this.part("canvas"), type, (e) => this.drag(e));
    on(navigator.mediaDevices, "devicechange", () => (this.recovers ? this.start() : this.listCameras()));
    on(document, "visibilitychange", () => this.keepAwake());
    // Safari allows sound only from within a touch.
    on(document, "pointerup", () => (window.dicecamAudio ??= new AudioContext()).resume());
    this.setSound(recall("sound", true));
    this.start();
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  say(selector, text) {
    const element = this.part(selector);
    if (element.textContent !== text) element.textContent = text; // or a screen reader repeats it
    element.hidden = !text;
  }

  show(status, headline, text) {
    this.root.dataset.status = status;
    this.say(".headline", headline);
    this.say(".text", text);
    const off = !this.run;
    const shown = {
      ".picture": !off || status === "over",
      ".label": this.demo,
      ".retry": off && status === "failed" && window.isSecureContext,
      ".demo": off && status === "failed" && !this.demo,
      ".own": this.demo,
      ".pause": !off,
      ".sound": !off,
      ".area": !off && !this.demo,
      ".whole": !off && this.drawing,
    };
    this.say(".pause", this.paused ? "Resume camera" : "Pause camera");
    this.say(".area", this.drawing ? "Cancel" : "Play area");
    for (const [selector, visible] of Object.entries(shown)) this.part(selector).hidden = !visible;
    if (off) for (const selector of [".setup", ".hint"]) this.say(selector, "");
    drawMarks(this.part("canvas"), this.marks, this.dragged ?? this.area);
  }

  // A run lasts from a start to the next stop. `chosen` tells the server that the players know it was not looking.
  async start(chosen = false) {
    this.stop();
    const attempt = (this.attempt = {});
    this.paused = false;
    if (!this.recovers) this.show("starting", "Starting", this.demo ? "" : "Allow the camera if the browser asks.");
    this.recovers = false;
    if (!this.demo && !navigator.mediaDevices?.getUserMedia) return this.fail(INSECURE);
    try {
      if (this.demo) {
        this.video.src = `/api/live/demo/${this.demo}`;
      } else {
        const stream = await this.openCamera();
        if (attempt !== this.attempt) return stream.getTracks().forEach((track) => track.stop());
        this.video.srcObject = stream;
        stream.getVideoTracks()[0].onended = () => this.fail(UNPLUGGED, true);
      }
      await this.video.play();
    } catch (error) {
      if (attempt !== this.attempt) return;
      if (this.demo) return this.fail("This browser cannot play the demo video.");
      const message = CAMERA_ERRORS[error.name] ?? `The camera could not be started (${error.name}).`;
      return this.fail(message === MISSING && this.failure === UNPLUGGED ? UNPLUGGED : message, message !== REFUSED);
    }
    if (attempt !== this.attempt) return;
    this.failure = null;
    this.listCameras();
    this.watch(chosen);
  }

  // The remembered camera if it is there, and otherwise a phone's rear one.
  async openCamera() {
    const size = { width: { ideal: 1280 }, height: { ideal: 720 } };
    const open = (which) => navigator.mediaDevices.getUserMedia({ video: { ...size, ...which } });
    const any = () => open({ facingMode: { ideal: "environment" } });
    if (!this.device) return any();
    return open({ deviceId: { exact: this.device } }).catch((error) => {
      // Once unplugged, wait for that camera rather than turn to the laptop's own, which faces the players.
      if (CAMERA_ERRORS[error.name] !== MISSING || this.failure === UNPLUGGED) throw error;
      return any();
    });
  }

  async listCameras() {
    const devices = this.demo ? [] : await navigator.mediaDevices.enumerateDevices();
    const cameras = devices.filter((device) => device.kind === "videoinput" && device.deviceId);
    const inUse = this.video.srcObject?.getVideoTracks()[0].getSettings().deviceId;
    const options = cameras.map(({ label, deviceId }, n) => new Option(label || `Camera ${n + 1}`, deviceId));
    const picker = this.part("select");
    picker.replaceChildren(...(inUse ? [] : [new Option("Choose another camera", "")]), ...options);
    picker.value = inUse ?? "";
    picker.hidden = cameras.length < (inUse ? 2 : 1);
  }

  stop() {
    this.video.srcObject?.getTracks().forEach((track) => track.stop());
    this.video.srcObject = null;
    this.video.removeAttribute("src");
    clearTimeout(this.retrying);
    Object.assign(this, { run: null, attempt: null, marks: [], drawing: false });
    this.keepAwake();
  }

  fail(message, recovers = false) {
    this.stop();
    if (this.sound && this.heard && !this.failure) play(TUNES.help);
    Object.assign(this, { failure: message, recovers });
    this.show("failed", "No camera", message);
    if (recovers) {
      this.listCameras();
      this.retrying = setTimeout(() => this.start(), 2 * RETRY_MS);
    }
  }

  close() {
    this.stop();
    this.listening.abort();
    this.helper.close();
  }

  async keepAwake() {
    this.wakeLock?.release();
    this.wakeLock = this.run && (await navigator.wakeLock?.request("screen").catch(() => null));
  }

  async watch(chosen) {
    const run = (this.run = { stream: crypto.getRandomValues(new Uint32Array(2)).join("-"), chosen });
    this.keepAwake();
    while (this.run === run && !this.paused) {
      const began = performance.now();
      const answer = await this.send(run, this.demo ? this.video.currentTime : began / 1000);
      if (this.run !== run || this.paused) return;
      if (answer?.stop) return this.fail(answer.error);
      if (answer?.error) this.show("failed", "Need help", answer.error);
      else if (answer) this.tell(answer);
      if (this.demo && this.video.ended) {
        this.run = null;
        return this.show("over", "The demo is over", "With a camera, your own dice are scored just like that.");
      }
      await this.helper.wait((answer?.interval ?? (answer ? RETRY_MS : 100)) - (performance.now() - began));
    }
  }

  async send(run, t) {
    // The demo waits for a slow computer, as players cannot.
    const holding = this.demo && setTimeout(() => this.video.pause(), 130);
    try {
      const body = await this.helper.still(this.video);
      if (!body) return null;
      const query = new URLSearchParams({ game: this.data.game, stream: run.stream, t, area: this.area });
      if (run.chosen) query.set("chosen", "");
      const headers = { "X-Dicecam-Token": this.data.token };
      const signal = AbortSignal.timeout(GIVE_UP_MS);
      return await (await fetch(`/api/live/frame?${query}`, { method: "POST", headers, body, signal })).json();
    } catch {
      return { error: NO_SERVER };
    } finally {
      clearTimeout(holding);
      if (holding && this.run === run && !this.paused && !this.video.ended) this.video.play().catch(() => {});
    }
  }

  tell(answer) {
    if (this.sound && this.heard) {
      if (answer.status === "help" && this.heard.status !== "help") play(TUNES.help);
      else if (answer.entries > this.heard.entries) play(TUNES.read);
    }
    this.heard = answer;
    this.marks = answer.marks;
    this.show(answer.status, answer.headline, answer.text);
    this.say(".hint", this.drawing ? "Drag a box round where the dice are rolled." : answer.hint);
    const words = answer.words?.map(([word, points]) => `${word} ${points}`).join(" · ");
    this.say(".words", answer.words ? `${words || "No words yet"} → ${answer.total}\u00a0so\u00a0far`.replace("-", "−") : "");
    const faults = answer.faults?.join("\n");
    this.say(".setup", faults || (answer.faults ? "The set-up looks good." : "Put a few dice down to check the set-up."));
    this.part(".setup").classList.toggle("faulty", Boolean(faults));
  }

  togglePause() {
    this.paused = !this.paused;
    this.marks = [];
    if (this.demo) this.video[this.paused ? "pause" : "play"]();
    if (this.paused) this.show("paused", "Paused", "Nothing is scored, and no picture is sent, until you resume.");
    else this.watch(true);
  }

  setSound(on) {
    this.sound = remember("sound", on);
    this.say(".sound", on ? "Sound on" : "Sound off");
  }

  setDrawing(drawing) {
    Object.assign(this, { drawing, dragged: null, corner: null });
    this.root.classList.toggle("drawing", drawing);
  }

  setArea(area) {
    this.area = remember("area", area);
    this.setDrawing(false);
  }

  drag(event) {
    if (!this.drawing) return;
    const box = event.target.getBoundingClientRect();
    const within = (share) => Math.round(Math.min(1, Math.max(0, share)) * 1000) / 1000;
    const [x, y] = [within((event.clientX - box.left) / box.width), within((event.clientY - box.top) / box.height)];
    if (event.type === "pointerdown") {
      this.corner = [x, y];
      event.target.setPointerCapture(event.pointerId);
    }
    if (!this.corner) return;
    const [startX, startY] = this.corner;
    const area = [Math.min(x, startX), Math.min(y, startY), Math.max(x, startX), Math.max(y, startY)];
    this.dragged = area;
    if (event.type === "pointerup") {
      const bigEnough = Math.min(area[2] - area[0], area[3] - area[1]) >= SMALLEST_AREA;
      if (bigEnough) this.setArea(area);
      else this.setDrawing(true);
    }
    drawMarks(event.target, this.marks, this.dragged ?? this.area);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".live");
  root.camera ??= new LiveCamera(root, data, () => setTriggerValue("demo", true));
  root.camera.data = data;
  return () => {
    root.camera?.close();
    root.camera = null;
  };
}
