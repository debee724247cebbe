// The Teach menu's ranges of steps to save. They begin at the step shown, or lead up to the last.
import { frame } from "./player.js";
import { fetchFor, saveFile, showRefusal } from "./saving.js";

// A range that was typed stays until its file has been saved.
const typed = new WeakSet();

function followStep() {
  for (const form of document.querySelectorAll(".menu[open] .range")) {
    if (typed.has(form)) continue;
    const recorded = Number(document.getElementById("timeline").dataset.steps);
    const [step, span] = [Number(frame().dataset.step), Number(form.dataset.span)];
    const first = step < recorded ? step : Math.max(recorded - span, 0);
    const last = Math.min(first + span, recorded);
    // A field that is about to be typed in keeps its selection.
    if (form.contains(document.activeElement) && document.activeElement.matches("input")) continue;
    form.elements.first.value = first;
    form.elements.last.value = last;
  }
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches(".range")) return;
  event.preventDefault();
  const query = new URLSearchParams([...new FormData(form), [submitter.name, submitter.value]]);
  const reply = await fetchFor(form, `${form.action}?${query}`);
  if (!reply) return;
  typed.delete(form);
  saveFile(reply);
});

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches(".range")) return;
  typed.add(form);
  showRefusal(form);
});

document.addEventListener("frame", ({ detail }) => {
  followStep();
  if (!detail.isRefresh) document.querySelectorAll(".handout").forEach((place) => showRefusal(place));
});
document.addEventListener("toggle", followStep, true);
