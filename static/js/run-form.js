// The form for a run. The server makes every edit; this sends them one at a time, in sequence.
import { fetchInto } from "./trouble.js";

const TYPING_PAUSE = 200;
let sending = Promise.resolve();
let typingTimer;
let keystrokes = 0;

// Without an edit, the form is submitted. An empty edit only refreshes the previews.
function send(edit) {
  clearTimeout(typingTimer);
  sending = sending.then(async () => {
    const form = document.getElementById("run-form");
    if (!form) return;
    const before = keystrokes;
    const values = typeof edit === "function" ? { edit: edit() } : edit === undefined ? {} : { edit };
    const options = { source: form, target: form, values };
    // A preview of text that has changed since would overwrite the newer text.
    const isWanted = () => edit === undefined || keystrokes === before;
    const outcome = await fetchInto("POST", form.action, options, isWanted);
    if (outcome !== "done") return;
    // A morph keeps what is in a field, but these edits are meant to replace it.
    if (edit) for (const field of form.querySelectorAll("[name=start], [name=order]")) field.value = field.defaultValue;
    if (edit === undefined) form.querySelector("[aria-invalid]")?.focus();
  });
}

document.addEventListener("submit", (event) => {
  if (event.target.id !== "run-form") return;
  event.preventDefault();
  send(event.submitter?.name ? event.submitter.value : undefined);
});

document.addEventListener("input", (event) => {
  if (event.target.form?.id !== "run-form") return;
  keystrokes += 1;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => send(""), TYPING_PAUSE);
});

const placeOf = (arrow) => [...arrow.parentElement.children].indexOf(arrow);

document.addEventListener("keydown", (event) => {
  if (event.target.id === "form-order" && event.key === "Enter" && /^\s*\d{8}\s*$/.test(event.target.value)) {
    event.preventDefault();
    send();
  }
  const shift = { ArrowLeft: -1, ArrowRight: +1 }[event.key];
  const { digit } = event.target.dataset;
  if (!shift || !digit) return;
  event.preventDefault();
  const arrow = () => document.getElementById(`arrow-${digit}`);
  send(() => `put ${digit} ${Math.min(Math.max(placeOf(arrow()) + shift, 0), 7)}`);
  sending = sending.then(() => arrow()?.focus());
});

// Pointer events, because a touch screen has no drag and drop.
document.addEventListener("pointerdown", (event) => {
  const arrow = event.target.closest(".sequence li");
  if (!arrow) return;
  const list = arrow.parentElement;
  const dragging = new AbortController();
  const began = placeOf(arrow);
  arrow.dataset.live = "dragged";
  document.addEventListener("pointermove", ({ clientX }) => {
    const { left, width } = list.getBoundingClientRect();
    const place = Math.floor(((clientX - left) / width) * list.children.length);
    const others = [...list.children].filter((each) => each !== arrow);
    if (place !== placeOf(arrow)) list.insertBefore(arrow, others[Math.max(place, 0)] ?? null);
  }, { signal: dragging.signal });
  for (const ending of ["pointerup", "pointercancel"]) {
    document.addEventListener(ending, () => {
      dragging.abort();
      delete arrow.dataset.live;
      if (placeOf(arrow) !== began) send(`put ${arrow.dataset.digit} ${placeOf(arrow)}`);
    }, { signal: dragging.signal });
  }
});
