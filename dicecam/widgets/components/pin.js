// The right PIN is answered with a cookie, which Streamlit reads only when a page loads.

export default function ({ parentElement }) {
  const input = parentElement.querySelector("input");
  const problem = parentElement.querySelector("p");

  parentElement.querySelector("form").onsubmit = async (event) => {
    event.preventDefault();
    problem.textContent = "";
    try {
      const response = await fetch("/api/pin", { method: "POST", body: input.value });
      if (response.ok) return location.assign("/");
      problem.textContent = (await response.json()).error;
      input.value = "";
    } catch {
      problem.textContent = "The host's computer did not answer. Check the Wi-Fi and try again.";
    }
  };
}
