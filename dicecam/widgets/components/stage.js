// The TV page's voice and its big moments. `data.call` is the news of the latest move; a correction has none.

const PAUSE_BEFORE_SPEAKING_MS = 1200; // time to undo a slip before it is called

// Only a voice on this device: the others send the text to the browser's maker.
function speak(text) {
  const voices = speechSynthesis.getVoices();
  const local = voices.filter((voice) => voice.localService);
  if (voices.length && !local.length) return;
  const line = new SpeechSynthesisUtterance(text);
  const english = local.filter((voice) => voice.lang.startsWith("en"));
  line.voice = english.find((voice) => voice.default) ?? english[0] ?? local[0] ?? null;
  speechSynthesis.speak(line);
}

function setUp(stage, silent) {
  window.speechSynthesis?.getVoices(); // asking starts loading them
  const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake, { signal: stage.listening.signal });
  silent.hidden = navigator.userActivation?.hasBeenActive ?? false;
  for (const touch of ["pointerup", "keydown"]) {
    document.addEventListener(touch, () => (silent.hidden = true), { signal: stage.listening.signal });
  }
}

export default function ({ data, parentElement }) {
  const moment = parentElement.querySelector(".moment");
  const id = data.call?.id ?? null;
  // What happened before the page opened is no news.
  const isFirst = !moment.stage;
  const stage = (moment.stage ??= { listening: new AbortController(), current: id, told: new Set([id]), timeouts: [] });
  if (isFirst) setUp(stage, parentElement.querySelector(".silent"));

  const hush = () => {
    stage.timeouts.splice(0).forEach(clearTimeout);
    window.speechSynthesis?.cancel();
    moment.hidden = true;
  };

  if (id !== stage.current) {
    stage.current = id;
    hush();
    if (data.call && !stage.told.has(id)) {
      stage.told.add(id);
      const { speech, headline, detail, seconds } = data.call;
      if (data.speak && window.speechSynthesis) {
        stage.timeouts.push(setTimeout(() => speak(speech), PAUSE_BEFORE_SPEAKING_MS));
      }
      if (headline) {
        moment.querySelector("b").textContent = headline;
        moment.querySelector("span").textContent = detail;
        moment.hidden = false;
        stage.timeouts.push(setTimeout(() => (moment.hidden = true), seconds * 1000));
      }
    }
  }
  return () => {
    hush();
    stage.listening.abort();
  };
}
