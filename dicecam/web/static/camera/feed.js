// Sends a source's pictures to the server, one at a time, and keeps trying when the source or the server fails.

import { keepAwake } from "../awake.js";
import { randomName } from "./server.js";
import { CameraFault } from "./webcam.js";

const NO_PICTURE_MS = 100;
const RESEND_MS = 1500;
const REOPEN_MS = 3000;

export class Feed {
  // `page` has send(jpeg, query), and is told of opened(), answered(answer) and failed(fault).
  constructor(stills, page) {
    Object.assign(this, { stills, page, run: null, reopening: null });
  }

  // `chosen` tells the server that the players know it was not looking.
  async start(source, chosen = false) {
    this.stop();
    const run = (this.run = { source, stream: randomName(), chosen });
    try {
      await source.open();
      if (this.run !== run) return;
      keepAwake(true);
      this.page.opened();
      while (this.run === run) await this.step(run);
    } catch (fault) {
      if (!(fault instanceof CameraFault)) throw fault;
      if (this.run !== run) return;
      this.stop();
      if (fault.passes) this.reopening = setTimeout(() => this.start(source), REOPEN_MS);
      this.page.failed(fault);
    }
  }

  // The picture has changed its shape or its zoom, so the server must not compare it with the last.
  newStream(chosen) {
    if (this.run) Object.assign(this.run, { stream: randomName(), chosen });
  }

  async step(run) {
    const began = performance.now();
    const t = run.source.now();
    const answer = t === null ? null : await run.source.during(this.send(run, t));
    if (this.run !== run) return;
    if (answer) this.page.answered(answer);
    await this.stills.wait((answer?.interval ?? (answer ? RESEND_MS : NO_PICTURE_MS)) - (performance.now() - began));
  }

  async send({ source, stream, chosen }, t) {
    const jpeg = await this.stills.take(source.video);
    return jpeg && this.page.send(jpeg, { stream, t, ...(chosen && { chosen: "" }) });
  }

  stop() {
    clearTimeout(this.reopening);
    this.run?.source.close();
    Object.assign(this, { run: null, reopening: null });
    keepAwake(false);
  }
}
