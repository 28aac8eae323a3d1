// The arrow keys, for what a pointer would tap or drag on a picture.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// A keydown listener. `move` gets the step across and down, and whether Shift is held.
export function steering({ move, enter, escape }) {
  return (event) => {
    if (event.key in STEPS) move(...STEPS[event.key], event.shiftKey);
    else if (event.key === "Enter" || event.key === " ") enter();
    else if (event.key === "Escape") escape();
    else return;
    event.preventDefault();
  };
}

export const within = (low, high, value) => Math.min(high, Math.max(low, value));
