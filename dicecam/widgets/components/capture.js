// The buttons for photos. What they start outlives them: see static/page/photos.js.

const { photos } = await import(`${location.origin}/assets/page/photos.js`);

export default function ({ data, parentElement, setTriggerValue }) {
  const part = (selector) => parentElement.querySelector(selector);
  part(".sources").hidden = !data.shown;
  part(".camera").onclick = () => photos.camera.click();
  part(".files button").onclick = () => photos.files.click();
  return photos.attach({
    ...data,
    onSent: () => data.shown || setTriggerValue("sent", Date.now()),
    show(status, problem) {
      part("[role=status]").textContent = status;
      part("[role=alert]").textContent = problem;
    },
  });
}
