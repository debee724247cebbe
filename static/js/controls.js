// The page's real links and forms, turned into wishes. Without script they work as they stand.
import { pause, togglePlay } from "./playback.js";
import { afterPaint, ask, linkFor } from "./player.js";

const wishOf = (link) => Object.fromEntries(new URLSearchParams(link.dataset.ask));
const isLeap = (wish) => "step" in wish || "at" in wish || "call" in wish || ("go" in wish && !["forward", "back"].includes(wish.go));

export function goTo(wish, options = {}) {
  pause();
  return ask(wish, { leap: isLeap(wish), ...options });
}

document.addEventListener("click", (event) => {
  const { target } = event;
  // A control that kept the focus after a click would take Space and the arrows for itself.
  if (event.detail) target.closest("#page :is(button, a, summary)")?.blur();
  if (target.closest("#play")) return togglePlay();
  if (target.closest("[data-dialog]")) return pause();
  const link = target.closest("a[data-ask], a[data-redraw]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // Following a link in place keeps the full screen, which loading a page would end.
  if (link.dataset.ask) goTo(wishOf(link));
  else goTo({}, { from: link.href, redraw: true, leap: true });
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.id === "state") {
    event.preventDefault();
    const wish = { [submitter.name]: submitter.value };
    if (isLeap(wish)) goTo(wish);
    else await ask(wish, { redraw: "redraw" in submitter.dataset });
    // The buttons of a lesson's question give way to its answer.
    if (!usedPointer && ("chose" in wish || "beat" in wish)) document.querySelector(".lesson nav .primary")?.focus();
  } else if (form.id === "go-to") {
    event.preventDefault();
    const field = form.elements.step;
    const outcome = await goTo({ step: field.value }, { explains: true });
    field.setCustomValidity(outcome.refusal ?? "");
    if (!field.reportValidity()) return;
    field.value = "";
    field.blur();
  }
});

let usedPointer = false;
document.addEventListener("pointerdown", () => (usedPointer = true));
document.addEventListener("keydown", ({ key, target }) => {
  usedPointer = false;
  if (key === "Escape" && target.closest(".transport")) target.blur();
});
document.addEventListener("change", ({ target }) => target.id === "speed" && usedPointer && target.blur());
document.addEventListener("input", ({ target }) => target.form?.id === "go-to" && target.setCustomValidity(""));

// Links outside the frame that depend on the step, kept right for copying and for new tabs.
function updateLinks() {
  for (const link of document.querySelectorAll(".steps [data-ask]")) link.href = linkFor(wishOf(link));
  for (const link of document.querySelectorAll("a[data-follows]")) {
    link.search = linkFor(Object.fromEntries(new URLSearchParams(link.dataset.follows))).search;
  }
}

document.addEventListener("frame", () => afterPaint(updateLinks));
