// The server's HTML for a place, without the controls that would need the server.
import { after, cardAt, lastFrame, reelAt, stopAt } from "./place.js";
import { htmlOf } from "./saved.js";

// These say something besides what they do, so their words stay.
const WORDS = ".scroller :is(th, li, div) > button:not(.unfold), .tile, .tabs [aria-pressed=true], #note [data-ask]";

export const readAction = (query) => Object.fromEntries(new URLSearchParams(query));

// A link leads somewhere only if it asks the player for something, or turns this lesson's pages.
function queryOf(link, lesson) {
  const { ask, follows } = link.dataset;
  if (ask || !lesson || !link.closest("#lesson")) return ask;
  const wanted = lessonPlaceOf(link);
  return follows ?? (wanted.lesson === lesson ? `stop=${wanted.stop}&beat=${wanted.beat ?? 0}` : null);
}

const lessonPlaceOf = (link) => readAction(link.getAttribute("href").split("?")[1]);

function leaveWords(control) {
  const span = Object.assign(document.createElement("span"), { className: `${control.className} words-only`, title: control.title });
  if (control.closest("[data-call]")) span.tabIndex = -1; // A call can still be pointed at.
  span.append(...control.childNodes);
  control.replaceWith(span);
}

function keepWhatWorks(part, place) {
  const wayBack = part.querySelector("#lesson-return");
  const lesson = wayBack && lessonPlaceOf(wayBack).lesson;
  for (const control of part.querySelectorAll("a[href], button, form")) {
    const query = control.matches("a") ? queryOf(control, lesson) : control.matches("[form=state]") && `${control.name}=${control.value}`;
    if (query && after(place, readAction(query))) {
      if (control.matches("a")) control.href = `#${query}`;
    } else if (control.matches(WORDS)) {
      leaveWords(control);
    } else {
      control.remove();
    }
  }
  return part;
}

function frameAt(place) {
  const frame = htmlOf(reelAt(place).frames[place.frame]).getElementById("player");
  const note = frame.querySelector("#note");
  if (frame.dataset.squares !== "answer") delete frame.dataset.squares;
  if (place.frame === lastFrame(place)) frame.dataset.end = "saved";
  for (const part of frame.querySelectorAll(".possible-moves, .score-counter")) part.remove();
  for (const branch of frame.querySelectorAll(".failure")) branch.classList.add("leaf"); // It cannot be unfolded.
  const remark = place.note?.trim() || stopAt(place).note;
  if (remark || note.matches(".first-hint")) Object.assign(note, { textContent: remark, className: place.isWrong ? "note wrong" : "note" });
  const column = place.front && frame.querySelector("[data-front]");
  if (column) {
    column.dataset.front = place.front;
    for (const tab of column.querySelectorAll("[name=front]")) tab.setAttribute("aria-pressed", tab.value === place.front);
  }
  return frame;
}

export function pageAt(place) {
  const reel = reelAt(place);
  const page = htmlOf(reel.screen).firstElementChild;
  const frame = frameAt(place);
  // A frame leaves out the lines of code that never change.
  const constant = page.querySelectorAll("[hx-morph-skip-children]");
  frame.querySelectorAll("[hx-morph-skip-children]").forEach((gap, index) => gap.replaceWith(constant[index]));
  page.querySelector("#player").replaceWith(frame);
  if (cardAt(place) !== undefined) {
    const card = htmlOf(cardAt(place)).firstElementChild;
    card.dataset.live = "exercise" in card.dataset || place.frame === reel.beats[place.beat] ? "here" : "astray";
    page.querySelector(".screen").prepend(card);
  }
  return keepWhatWorks(page, place);
}

export function controlsAt(place) {
  const controls = keepWhatWorks(htmlOf(reelAt(place).controls), place);
  if (controls.querySelectorAll("[name=by]").length < 2) controls.getElementById("step-by").replaceChildren();
  return [...controls.children];
}
