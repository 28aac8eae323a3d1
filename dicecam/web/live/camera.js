// Streamlit runs this from a blob, where only a full address finds a module.
const { Panel } = await import(`${location.origin}/assets/camera/panel.js`);

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".live");
  if (root.panel) root.panel.update(data);
  else root.panel = new Panel(root, data, () => setTriggerValue("demo", true));
  return () => {
    root.panel?.close();
    root.panel = null;
  };
}
