// Reports a tap on anything in the page that has a data-tap attribute, such as a frame of a pad.

// The page can be quicker than a double tap, whose second half would then enter the next player's roll.
function dropSecondTap(event) {
  if (event.detail > 1 && event.target.closest?.('[class*="st-key-move-"]')) event.stopPropagation();
}

export default function ({ setTriggerValue }) {
  window.dicecamTaps?.abort();
  const listening = (window.dicecamTaps = new AbortController());
  const report = (event) => {
    const target = event.target.closest?.("[data-tap]");
    if (target) setTriggerValue("tapped", target.dataset.tap);
  };
  document.addEventListener("click", report, { signal: listening.signal });
  document.addEventListener("click", dropSecondTap, { signal: listening.signal, capture: true });
  return () => listening.abort();
}
