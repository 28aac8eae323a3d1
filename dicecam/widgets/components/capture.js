// Opens a phone's camera, which a file input can do over plain http, and posts the photo.

const LOST = "The photo did not arrive. Check that this phone is on the host's Wi-Fi, and take it again.";

export default function ({ data, parentElement, setStateValue }) {
  const input = parentElement.querySelector("input");
  const label = parentElement.querySelector("span");
  const problem = parentElement.querySelector("p");

  input.onchange = async () => {
    const [photo] = input.files;
    if (!photo) return;
    label.textContent = "Sending…";
    problem.textContent = "";
    try {
      const response = await fetch("/api/photo", {
        method: "POST",
        headers: { "X-Dicecam-Token": data.token },
        body: photo,
      });
      const answer = await response.json();
      // State, not a trigger: it survives the reconnection that follows a long time in the camera.
      if (response.ok) setStateValue("ticket", answer.ticket);
      else problem.textContent = answer.error;
    } catch {
      problem.textContent = LOST;
    }
    label.textContent = "Take a photo";
    input.value = "";
  };
}
