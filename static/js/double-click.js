// A double click acts once. Its second click would land on whatever the first had put there.
const CONTROLS = "#page :is(a, button, summary, [data-call], [data-square])";
// These stay in their place, and are clicked quickly on purpose.
const REPEATABLE = "#back, #forward, .jump button, .zoom button, [data-squares=move] [data-square]";

function ignoreRepeat(event) {
  const { detail: clicks, target } = event;
  if (clicks < 2 || !target.closest(CONTROLS) || target.closest(REPEATABLE)) return;
  event.preventDefault();
  event.stopPropagation();
}

// The press is ignored too, because it would take the focus and select a word.
for (const type of ["mousedown", "click"]) addEventListener(type, ignoreRepeat, true);
