// A lesson's card: it stays in view, and takes answers from the board.
import { frame } from "./player.js";

export const card = () => document.getElementById("lesson");

// On a phone the card and the player fill one screen, with the menus above it.
const showCard = () => card()?.scrollIntoView();

// Only the card's own links, a clicker and Back name a link to go to.
document.addEventListener("frame", ({ detail }) => detail.redraw && detail.from && showCard());

// A student who goes on by themselves after an exercise's last check is asked again.
document.addEventListener("frame", ({ detail: { action } }) => {
  if (["go", "answer", "call"].some((name) => name in action) && !("beat" in action)) card()?.classList.remove("ends-exercise");
});

// Where a question's choices are squares, the board offers them too.
document.addEventListener("click", ({ target }) => {
  const cell = target.closest("[data-square]");
  if (!cell) return;
  // As the board's edges name it, which may be from 0.
  const square = `${cell.parentElement.cells[0].textContent},${cell.closest("table").rows[0].cells[cell.cellIndex].textContent}`;
  const choice = [...document.querySelectorAll(".lesson:not([data-live=astray]) [name=chose]")].find((each) => each.textContent.replace(/[() ]/g, "") === square);
  choice?.click();
});

// A finger cannot hover. In a lesson its first tap on a frame points at it, and the second goes there.
let rowToPointAt = null;

document.addEventListener("pointerdown", ({ target, pointerType }) => {
  const isPointing = card() && pointerType !== "mouse" && frame().dataset.squares !== "answer";
  rowToPointAt = isPointing ? target.closest("[data-call]:not(:focus-within)") : null;
});

document.addEventListener("click", (event) => {
  if (!rowToPointAt?.contains(event.target)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  rowToPointAt.querySelector("[tabindex]").focus();
  rowToPointAt = null;
}, true);

showCard();
