// A demo video as a source of pictures, in a camera's place.

import { CameraFault } from "./webcam.js";

const HOLD_AFTER_MS = 130;

export class Film {
  constructor(video, url) {
    Object.assign(this, { video, url, playing: false });
  }

  async open() {
    this.video.src = this.url;
    this.playing = true;
    await this.video.play().catch(() => {
      throw new CameraFault("This browser cannot play the demo video.");
    });
  }

  get ended() {
    return this.video.currentTime >= this.video.duration;
  }

  now() {
    return this.video.currentTime;
  }

  // The server knows how far this game has seen the film, and whether the players have paused it.
  follow({ seek, paused }) {
    if (typeof seek === "number") this.video.currentTime = seek;
    this.playing = !paused;
    if (paused) this.video.pause();
    return this;
  }

  // The film waits for a slow computer, as players cannot.
  async during(sending) {
    const holding = setTimeout(() => this.video.pause(), HOLD_AFTER_MS);
    const answer = await sending;
    clearTimeout(holding);
    if (this.playing && !this.ended) this.video.play().catch(() => {});
    return answer;
  }

  close() {
    this.playing = false;
    this.video.pause();
    this.video.removeAttribute("src");
  }
}
