// Asking dicecam. Every answer is an object: `error` says what went wrong, and `lost` that no answer came.

const GIVE_UP_MS = 15000;
const NO_ANSWER = "dicecam does not answer. Check the Wi-Fi, and that it is still running: the game is kept.";

export async function ask(path, token, query, body) {
  const giveUp = new AbortController();
  const timeout = setTimeout(() => giveUp.abort(), GIVE_UP_MS);
  try {
    const request = { method: body ? "POST" : "GET", headers: { "X-Dicecam-Token": token }, signal: giveUp.signal };
    const response = await fetch(`${path}?${new URLSearchParams(query)}`, { ...request, body });
    return { ...(await response.json()), refused: response.status === 403 };
  } catch {
    return { error: NO_ANSWER, lost: true };
  } finally {
    clearTimeout(timeout);
  }
}

export function randomName() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
