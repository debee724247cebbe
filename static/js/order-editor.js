// The knight's part of the form: keys in the order's text, and the row of arrows.
import { edit, submit } from "./run-form.js";

const SHIFTS = { ArrowLeft: -1, ArrowRight: +1 };

// Such text is treated as in a field of one line. A program or a table needs its line ends.
const isTypedByHand = ({ value }) => /^\s*\w{5,16}\s*$/.test(value);

let lastKey;
addEventListener("keydown", ({ key }) => (lastKey = key), true);
addEventListener("pointerdown", () => (lastKey = null), true);
document.addEventListener("focusin", ({ target }) => {
  if (target.id === "form-order" && lastKey === "Tab" && isTypedByHand(target)) target.select();
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target.id === "form-order" && key === "Enter" && isTypedByHand(target)) {
    event.preventDefault();
    submit(target.form);
  } else if (target.matches(".sequence li") && key in SHIFTS && !event.altKey && !event.metaKey) {
    event.preventDefault();
    edit(target, `shift ${target.dataset.digit} ${SHIFTS[key]}`);
  }
});

// Pointer events, because a touch screen has no drag and drop.
document.addEventListener("pointerdown", (event) => {
  const arrow = event.target.closest(".sequence li");
  if (!arrow || event.button) return;
  const list = arrow.parentElement;
  const dragging = new AbortController();
  const { signal } = dragging;
  const began = [...list.children].indexOf(arrow);
  // The place is kept here, since a late reply may redraw the row during the drag.
  let place = began;

  // The others move round the arrow, which so keeps the focus and the finger.
  function show() {
    const others = [...list.children].filter((each) => each !== arrow);
    arrow.before(...others.slice(0, place));
    arrow.after(...others.slice(place));
  }

  function end() {
    dragging.abort();
    delete arrow.dataset.live;
    if (place !== began) edit(arrow, `put ${arrow.dataset.digit} ${place}`);
  }

  arrow.dataset.live = "dragged";
  document.addEventListener("pointermove", ({ clientX }) => {
    const { left, width } = list.getBoundingClientRect();
    const count = list.children.length;
    place = Math.min(Math.max(Math.floor(((clientX - left) / width) * count), 0), count - 1);
    show();
  }, { signal });
  document.addEventListener("pointerup", end, { signal });
  document.addEventListener("pointercancel", end, { signal });
});
