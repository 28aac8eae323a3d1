// A websocket that mends itself. The server sends something every few seconds, because a phone that slept is often
// never told that its socket died: silence is the only sign.

const SILENCE_MS = 7000;
const RETRY_MS = 1000;

export function stayLinked(path, { onMessage, onLost }) {
  let socket = null;
  let timeout = null;
  let heardAt = Date.now();

  function after(ms, action) {
    clearTimeout(timeout);
    timeout = setTimeout(action, ms);
  }

  function drop() {
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function lose() {
    drop();
    onLost();
    after(RETRY_MS, connect);
  }

  function connect() {
    drop();
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      heardAt = Date.now();
      after(SILENCE_MS, lose);
      onMessage(data);
    };
    after(SILENCE_MS, lose);
  }

  // Timers stand still during sleep, so the clock says how long the silence was.
  function wake() {
    if (document.hidden || Date.now() - heardAt < SILENCE_MS) return;
    onLost();
    connect();
  }

  document.addEventListener("visibilitychange", wake);
  for (const event of ["pageshow", "online"]) window.addEventListener(event, wake);
  connect();
}
