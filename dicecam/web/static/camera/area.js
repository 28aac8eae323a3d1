// The play area that a player drags on the picture, as left, top, right and bottom in shares of it.

import { steering, within } from "../arrows.js";
import { recall, remember } from "./storage.js";
import { WHOLE } from "./marks.js";

const SMALLEST_SIDE = 0.16;
const STEP = 0.04;

const share = (value, low = 0, high = 1) => Math.round(within(low, high, value) * 1000) / 1000;

function pointOf({ target, clientX, clientY }) {
  const box = target.getBoundingClientRect();
  return [share((clientX - box.left) / box.width), share((clientY - box.top) / box.height)];
}

export class PlayArea {
  // `button` starts the drawing, and then takes the arrow keys.
  constructor(canvas, button, onChange) {
    Object.assign(this, { onChange, box: recall("area", WHOLE), drawing: false, corner: null, dragged: null });
    canvas.onpointerdown = canvas.onpointermove = canvas.onpointerup = (event) => this.drag(event);
    const steer = steering({
      move: (...step) => this.nudge(...step),
      enter: () => this.set(this.dragged ?? this.box),
      escape: () => this.setDrawing(false),
    });
    button.onclick = () => this.setDrawing(!this.drawing);
    button.addEventListener("keydown", (event) => this.drawing && steer(event));
  }

  setDrawing(drawing) {
    Object.assign(this, { drawing, corner: null, dragged: null });
    this.onChange();
  }

  set(box) {
    this.box = remember("area", box);
    this.setDrawing(false);
  }

  nudge(across, down, farCorner) {
    const [left, top, right, bottom] = this.dragged ?? this.box;
    const [x, y] = [across * STEP, down * STEP];
    this.dragged = farCorner
      ? [left, top, share(right + x, left + SMALLEST_SIDE), share(bottom + y, top + SMALLEST_SIDE)]
      : [share(left + x, 0, right - SMALLEST_SIDE), share(top + y, 0, bottom - SMALLEST_SIDE), right, bottom];
    this.onChange();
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
