// A lesson's card: it stays in view, takes answers from the board, and notices a student who wanders off.
import { frame } from "./player.js";

// What may differ from the stop's link while the card's words still hold.
const FREE = ["lang", "mode", "lesson", "stop", "beat", "chose", "by", "show", "front", "hex", "zoom", "unfolded", "limit", "count", "predict", "score", "answered", "asks", "mark", "hints"];
const FREE_IN_AN_EXERCISE = [...FREE, "step", "at", "line"];

const card = () => document.getElementById("lesson");
const stopLink = () => document.getElementById("lesson-return")?.href;

function placeOf({ dataset }) {
  const { pathname, searchParams } = new URL(dataset.url, location.href);
  for (const name of "exercise" in card().dataset ? FREE_IN_AN_EXERCISE : FREE) searchParams.delete(name);
  // A puzzle's link names its start until the path does.
  if (searchParams.has("path")) searchParams.set("start", searchParams.get("path").split(";")[0]);
  searchParams.delete("path");
  searchParams.sort();
  return `${pathname}?${searchParams}`;
}

// Many links lead to one step, such as step=end and its number, so the server is asked which it is.
async function fetchFrame(link) {
  const reply = await fetch(link, { headers: { "HX-Request": "true", "HX-Request-Type": "partial" } });
  return new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("player");
}

const isSettled = (each) => each && !each.dataset.awaited;
let stop = {};

async function noticeWandering() {
  const link = stopLink();
  if (link !== stop.link) {
    stop = { link };
    card()?.removeAttribute("data-live");
  }
  if (!link) return;
  const asked = stop;
  const wanted = await (asked.frame ??= fetchFrame(link).catch(() => null));
  if (!isSettled(wanted)) asked.frame = null;
  else if (asked === stop && isSettled(frame())) card().dataset.live = placeOf(wanted) === placeOf(frame()) ? "here" : "astray";
}

// On a phone the card and the player fill one screen, with the menus above it.
const showCard = () => card()?.scrollIntoView();

document.addEventListener("frame", ({ detail }) => {
  // Only the card's own links, a clicker and Back name a link to go to.
  if (detail.redraw && detail.from) showCard();
  noticeWandering();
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
  rowToPointAt.querySelector("button").focus();
  rowToPointAt = null;
}, true);

showCard();
noticeWandering();
