// The scoreboard's voice and its big moments. Each move's news is told once; an undo or an edit has none.

import { TUNES, hush, play, speak } from "../sound.js";

const PAUSE_BEFORE_SPEAKING_MS = 1200; // time to undo a slip before it is called

export class Stage {
  // What happened before the page opened, which `told` names, is no news.
  constructor(element, told) {
    Object.assign(this, { element, current: told, told: new Set([told]), speaking: null, showing: null });
    element.addEventListener("click", () => this.show([]));
  }

  tell(news) {
    const id = news ? news.id : "";
    if (id === this.current) return;
    this.current = id;
    this.clear();
    if (!news || this.told.has(id)) return;
    this.told.add(id);
    if (news.speech) this.speaking = setTimeout(() => speak(news.speech), PAUSE_BEFORE_SPEAKING_MS);
    this.show(news.moments, Boolean(news.speech));
  }

  // A host who has left the caller off wants a quiet room.
  show([moment, ...rest], aloud) {
    clearTimeout(this.showing);
    this.element.innerHTML = moment ? moment.html : "";
    if (!moment) return;
    if (aloud && ["winner", "record"].includes(moment.kind)) play(TUNES.fanfare);
    this.showing = setTimeout(() => this.show(rest, aloud), moment.seconds * 1000);
  }

  clear() {
    clearTimeout(this.speaking);
    hush();
    this.show([]);
  }
}
