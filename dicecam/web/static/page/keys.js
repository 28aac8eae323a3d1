// Collects the keys that score, for as long as the page holds an element with data-keys.
// Each bears what the page knew when it was typed: that element's data-place, -version and -refused.

const REMEMBERED = 40;

let typed = [];
let untold = false;
let listener = null;

function collect(event) {
  const wanted = document.querySelector("[data-keys]")?.dataset;
  const writing = event.composedPath()[0].matches?.("textarea, input:not([type=radio], [type=checkbox])");
  if (!wanted || writing || event.repeat || event.altKey || document.querySelector("[role=dialog]")) return;
  const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key.toLowerCase()}`;
  if (!wanted.keys.split(" ").includes(key)) return;
  event.preventDefault();
  const number = Math.max(Date.now(), (typed.at(-1)?.number ?? 0) + 1);
  const known = { place: wanted.place, version: Number(wanted.version), refused: Number(wanted.refused) };
  typed = [...typed.slice(-REMEMBERED), { number, key, ...known }];
  untold = true;
  tell();
}

function tell() {
  if (!untold || !listener) return;
  untold = false;
  listener(typed);
}

// `onTyped` gets the latest few keys each time, so that typing ahead of the page loses none.
export function onKeys(onTyped) {
  listener = onTyped;
  tell();
  return () => {
    if (listener === onTyped) listener = null;
  };
}

window.addEventListener("keydown", collect, true);
