// The Teach menu's ranges of steps. They begin at the step shown, and a refusal is said beside them.
import { frame } from "./player.js";
import { fetchOnce, keepTrying } from "./trouble.js";

// A range that was typed stays until its file has been saved.
const typed = new WeakSet();

function followStep() {
  for (const form of document.querySelectorAll(".menu[open] .range")) {
    if (typed.has(form)) continue;
    const recorded = Number(document.getElementById("timeline").dataset.steps);
    const first = Math.min(Number(frame().dataset.step), recorded);
    const last = Math.min(first + Number(form.dataset.span), recorded);
    // A field that is about to be typed in keeps its selection.
    if (form.contains(document.activeElement) && document.activeElement.matches("input")) continue;
    form.elements.first.value = first;
    form.elements.last.value = last;
  }
}

function showRefusal(form, refusal = "") {
  form.querySelector(".error").textContent = refusal;
}

function saveFile({ headers, content }) {
  const [, download] = headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches(".range")) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  const query = new URLSearchParams([...new FormData(form), [submitter.name, submitter.value]]);
  form.setAttribute("aria-busy", "true");
  const reply = await keepTrying(() => fetchOnce(`${form.action}?${query}`, { isFile: true }));
  form.removeAttribute("aria-busy");
  showRefusal(form, reply.refusal);
  if (!reply.content) return;
  typed.delete(form);
  saveFile(reply);
});

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches(".range")) return;
  typed.add(form);
  showRefusal(form);
});

document.addEventListener("frame", followStep);
document.addEventListener("toggle", followStep, true);
