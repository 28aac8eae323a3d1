// This browser's own choices. Private windows may refuse storage; a choice then lasts as long as the page.

const chosen = new Map();

export function recall(name, otherwise) {
  if (chosen.has(name)) return chosen.get(name);
  try {
    return JSON.parse(localStorage.getItem(`dicecam.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`dicecam.${name}`, JSON.stringify(value));
  } catch {
    chosen.set(name, value);
  }
  return value;
}
