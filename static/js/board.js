// Clicks and keys on the board's squares.
import { goTo } from "./controls.js";
import { expectAction, frame, linkFor } from "./player.js";

const STRIDES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// On a slow connection, the square shows that the tap has been noticed.
async function moveTo(cell) {
  cell.dataset.live = "tapped";
  await goTo({ to: cell.dataset.square });
  delete cell.dataset.live;
}

function choose(cell, backwards) {
  const { square } = cell.dataset;
  const { squares } = frame().dataset;
  if (squares === "move") {
    moveTo(cell);
  } else if (squares === "answer") {
    goTo({ answer: square });
  } else if (squares === "start" && !cell.textContent && !cell.matches(".blocked")) {
    location.assign(linkFor({ start: square }, frame().dataset.restart));
  } else if (squares && cell.textContent) {
    goTo({ go: backwards ? "placed" : "taken-back", square });
  }
}

function focusCell(cell) {
  if (!cell) return;
  cell.tabIndex = -1;
  cell.focus();
}

// Only the keyboard moves the focus here. After a click, the arrows should still step.
document.addEventListener("mousedown", (event) => {
  if (!event.target.closest(".board")) return;
  event.preventDefault();
  document.activeElement.blur();
});

document.addEventListener("pointerdown", ({ target }) => {
  const cell = target.closest("[data-squares=move] [data-square].open");
  if (cell) expectAction({ to: cell.dataset.square });
});

document.addEventListener("click", (event) => {
  const cell = event.target.closest("[data-square]");
  if (cell) choose(cell, event.shiftKey);
});

document.addEventListener("keydown", (event) => {
  const grid = event.target.closest("[role=grid]");
  const { square } = event.target.dataset;
  const stride = STRIDES[event.key];
  if (!grid || !(stride || event.key === "Enter")) return;
  event.preventDefault();
  if (!square) return focusCell(grid.querySelector(".rider") ?? grid.querySelector("[data-square]"));
  if (!stride) return event.repeat || choose(event.target, event.shiftKey);
  const neighbour = square.split(",").map((number, axis) => Number(number) + stride[axis]);
  focusCell(grid.querySelector(`[data-square="${neighbour}"]`));
}, true);
