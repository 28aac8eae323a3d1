// The camera on the Play page. It shows one of three things: this device's webcam, the demo film, or what another
// device's camera sees. Nothing here knows a rule of any game.

import { recall, remember } from "./storage.js";
import { PlayArea } from "./area.js";
import { workerStills } from "./background.js";
import { Feed } from "./feed.js";
import { Film } from "./film.js";
import { WHOLE } from "./marks.js";
import { ask } from "./server.js";
import { View } from "./view.js";
import { CameraFault, Webcam, listCameras } from "./webcam.js";

const LOOK_ELSEWHERE_MS = 500;
const HOW_TO_DRAW =
  "Drag a box round where the dice are rolled. Or move its corners with the arrows and Shift, then press Enter.";

export class Panel {
  constructor(root, data, askForDemo) {
    const view = new View(root);
    Object.assign(this, { data, view, video: view.part("video"), source: null, looking: null });
    this.feed = new Feed(workerStills(), this);
    this.area = new PlayArea(view.part("canvas"), view.part(".area"), () => this.refresh());
    root.classList.toggle("beside", !data.own);

    view.part(".retry").onclick = () => this.watch(this.source);
    view.part(".demo").onclick = askForDemo;
    view.part(".own").onclick = () => this.useWebcam(!this.looking);
    view.part(".whole").onclick = () => this.area.set(WHOLE);
    view.part("img").onload = () => view.draw();
    view.part("select").onchange = ({ target }) => {
      remember("camera", target.value);
      this.area.set(WHOLE);
      this.useWebcam(true);
    };
    this.offerCameras = this.offerCameras.bind(this);
    navigator.mediaDevices?.addEventListener("devicechange", this.offerCameras);

    if (data.demo) this.watch(new Film(this.video, `/api/live/demo/${data.demo}`));
    else if (data.elsewhere || !data.own) this.lookElsewhere();
    else this.useWebcam(false);
  }

  update(data) {
    const takenOver = data.elsewhere && !this.data.elsewhere;
    this.data = data;
    if (takenOver && !this.looking) this.lookElsewhere();
  }

  close() {
    this.looking = null;
    this.feed.stop();
    navigator.mediaDevices?.removeEventListener("devicechange", this.offerCameras);
  }

  useWebcam(chosen) {
    this.watch(new Webcam(this.video, recall("camera", "")), chosen);
  }

  watch(source, chosen = false) {
    Object.assign(this, { source, looking: null });
    this.feed.start(source, chosen);
    this.view.show("starting", "Starting", this.isDemo ? "" : "Allow the camera if the browser asks.");
    this.refresh();
  }

  async lookElsewhere() {
    this.feed.stop();
    const looking = {};
    Object.assign(this, { source: null, looking });
    this.offerCameras();
    while (this.looking === looking) {
      const answer = await ask(`/api/live/view/${this.data.game}`, this.data.token, {});
      if (this.looking !== looking) return;
      looking.pictured = Boolean(answer.picture);
      if (answer.picture) this.view.part("img").src = answer.picture;
      this.view.tell(answer);
      this.refresh();
      await new Promise((resolve) => setTimeout(resolve, LOOK_ELSEWHERE_MS));
    }
  }

  get isDemo() {
    return this.source instanceof Film;
  }

  opened() {
    this.offerCameras();
  }

  send(jpeg, query) {
    const which = this.isDemo ? { demo: "" } : { area: this.area.box };
    return ask("/api/live/frame", this.data.token, { ...query, ...which, game: this.data.game }, jpeg);
  }

  answered(answer) {
    if (answer.stop) {
      this.feed.stop();
      return this.failed(new CameraFault(answer.error));
    }
    this.view.tell(answer);
    if (this.isDemo && this.source.follow(answer).ended) {
      this.feed.stop();
      this.view.show("over", "The demo is over", "With a camera, your own dice are scored just like that.");
    }
    this.refresh();
  }

  failed(fault) {
    this.view.show("failed", "No camera", fault.message);
    this.offerCameras();
    this.refresh();
  }

  refresh() {
    const { view, area, looking, isDemo } = this;
    const running = Boolean(this.feed.run);
    const failed = !running && !looking && view.root.dataset.status === "failed";
    const drawing = running && area.drawing;
    view.root.classList.toggle("drawing", drawing);
    view.say(".area", drawing ? "Cancel" : "Play area");
    if (drawing) view.say(".hint", HOW_TO_DRAW);
    view.offer({
      ".picture": running || looking?.pictured,
      video: !looking,
      img: looking,
      ".label": isDemo,
      ".retry": failed && window.isSecureContext,
      ".demo": failed && !isDemo,
      ".own": isDemo || (looking && this.data.own && window.isSecureContext),
      ".sound": this.data.own && (running || looking),
      ".area": running && !isDemo,
      ".whole": drawing,
    });
    view.drawn = running && !isDemo ? (area.dragged ?? area.box) : WHOLE;
    view.draw();
  }

  async offerCameras() {
    const cameras = this.source instanceof Webcam ? await listCameras() : [];
    const inUse = this.source?.track?.getSettings().deviceId;
    const options = cameras.map(({ label, deviceId }, n) => new Option(label || `Camera ${n + 1}`, deviceId));
    const picker = this.view.part("select");
    picker.replaceChildren(...(inUse ? [] : [new Option("Choose another camera", "")]), ...options);
    picker.value = inUse ?? "";
    picker.hidden = cameras.length < (inUse ? 2 : 1);
  }
}
