// Sends photos to the game, in order, until each has arrived. It belongs to the page and not to a component, because
// Streamlit rebuilds those after the lost connection that an open camera brings.

const RETRY_MS = 1500;
const GIVE_UP_MS = 60000;
const RETRYING = "No connection to dicecam. The photo is kept, and goes as soon as there is one.";

const randomName = () => Math.random().toString(36).slice(2);

class Photos {
  constructor() {
    Object.assign(this, { device: randomName(), view: null, picking: null, queue: [], status: "", problem: "" });
    // A file input opens a phone's camera over plain http too.
    this.files = this.input({ multiple: "", accept: "image/*,.heic,.heif", id: "photo-files" });
    this.camera = this.input({ capture: "environment", accept: "image/*" });
    const take = (event, files) => {
      if (!this.view || !files?.length) return;
      event.preventDefault();
      this.add([...files], this.view);
    };
    document.addEventListener("paste", (event) => take(event, event.clipboardData?.files));
    document.addEventListener("drop", (event) => take(event, event.dataTransfer?.files));
    document.addEventListener("dragover", (event) => this.view && event.preventDefault());
  }

  // Whether a reload would lose a photo.
  get busy() {
    return this.picking !== null || this.queue.length > 0;
  }

  // `view` has the token, what the game is `about`, and where to show the progress. Returns its own undoing.
  attach(view) {
    this.view = view;
    for (const input of [this.files, this.camera]) if (!input.isConnected) document.body.append(input);
    this.tell({});
    return () => {
      if (this.view !== view) return;
      this.view = null;
      if (!this.picking) for (const input of [this.files, this.camera]) input.remove();
    };
  }

  input(attributes) {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
    // The photo is of the game as it stood when the camera opened, whatever the page shows by the time it closes.
    input.onclick = () => (this.picking = this.view);
    input.oncancel = () => (this.picking = null);
    input.onchange = () => {
      this.add([...input.files], this.picking ?? this.view);
      this.picking = null;
      input.value = "";
    };
    return input;
  }

  add(files, { token, about, mostBytes }) {
    const tooLarge = files.find((file) => file.size > mostBytes);
    if (tooLarge) {
      return this.tell({ problem: `Nothing was sent: ${tooLarge.name} is over ${Math.round(mostBytes / 1e6)} MB.` });
    }
    const [idle, batch] = [this.queue.length === 0, randomName()];
    for (const file of files) {
      const query = new URLSearchParams({ ...about, device: this.device, batch, key: randomName(), name: file.name });
      this.queue.push({ file, token, query });
    }
    this.tell({ problem: "" });
    if (idle) this.sendAll();
  }

  async sendAll() {
    while (this.queue.length) {
      this.tell({ status: this.queue.length > 1 ? `Sending ${this.queue.length} photos…` : "Sending…" });
      const answer = await post(this.queue[0]);
      if (answer === null) {
        this.tell({ problem: RETRYING });
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      } else if (answer.error) {
        // The rest would land on the wrong rolls.
        const unsent = this.queue.splice(0).length;
        this.tell({ problem: `${answer.error} ${unsent > 1 ? `${unsent} photos were` : "The photo was"} not sent.` });
      } else {
        this.queue.shift();
        this.tell({ problem: "" });
        this.view?.onSent();
      }
    }
    this.tell({ status: "" });
  }

  tell(news) {
    Object.assign(this, news);
    this.view?.show(this.status, this.problem);
  }
}

// The server's answer, or null if it is worth trying again.
async function post({ file, token, query }) {
  const body = await file.arrayBuffer().catch(() => null);
  if (body === null) return { error: `${file.name} could not be opened.` };
  try {
    const options = { method: "POST", headers: { "X-Dicecam-Token": token }, body };
    const response = await fetch(`/api/photo?${query}`, { ...options, signal: AbortSignal.timeout(GIVE_UP_MS) });
    return response.status === 429 ? null : await response.json();
  } catch {
    return null;
  }
}

export const photos = new Photos();
