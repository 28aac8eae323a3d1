// The play area that a player drags on the picture, as left, top, right and bottom in shares of it.

import { recall, remember } from "./storage.js";
import { WHOLE } from "./marks.js";

const SMALLEST_SIDE = 0.16;

function pointOf({ target, clientX, clientY }) {
  const box = target.getBoundingClientRect();
  const within = (share) => Math.round(Math.min(1, Math.max(0, share)) * 1000) / 1000;
  return [within((clientX - box.left) / box.width), within((clientY - box.top) / box.height)];
}

export class PlayArea {
  constructor(canvas, onChange) {
    Object.assign(this, { onChange, box: recall("area", WHOLE), drawing: false, corner: null, dragged: null });
    canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = (event) => this.drag(event);
  }

  setDrawing(drawing) {
    Object.assign(this, { drawing, corner: null, dragged: null });
    this.onChange();
  }

  set(box) {
    this.box = remember("area", box);
    this.setDrawing(false);
  }

  drag(event) {
    if (!this.drawing) return;
    const [x, y] = pointOf(event);
    if (event.type === "pointerdown") {
      this.corner = [x, y];
      event.target.setPointerCapture(event.pointerId);
    }
    if (!this.corner) return;
    const [startX, startY] = this.corner;
    const box = (this.dragged = [Math.min(x, startX), Math.min(y, startY), Math.max(x, startX), Math.max(y, startY)]);
    if (event.type !== "pointerup") this.onChange();
    else if (Math.min(box[2] - box[0], box[3] - box[1]) >= SMALLEST_SIDE) this.set(box);
    else this.setDrawing(true);
  }
}
