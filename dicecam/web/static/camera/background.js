// Stills and waits from a worker: a tab in the background slows its own timers to one a second, but not a worker's.

import { FORMAT, sizeToSend } from "./stills.js";

class WorkerStills {
  constructor() {
    this.worker = new Worker(new URL("worker.js", import.meta.url));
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

  async take(video) {
    const bitmap = await createImageBitmap(video).catch(() => null);
    return bitmap && this.ask({ bitmap, format: FORMAT, ...sizeToSend(bitmap.width, bitmap.height) }, [bitmap]);
  }
}

let inWorker = null;

// One worker serves the page for as long as it is open.
export function workerStills() {
  return (inWorker ??= new WorkerStills());
}
