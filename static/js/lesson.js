// A lesson notices a student who wanders off from its stop.
import { card } from "./lesson-card.js";
import { frame } from "./player.js";

// What may differ from the stop's link while the card's words still hold.
const FREE = ["lang", "mode", "lesson", "stop", "beat", "chose", "base_after", "by", "show", "front", "hex", "zoom", "unfolded", "limit", "count", "predict", "score", "answered", "asks", "mark", "hints", "ahead"];
const FREE_IN_AN_EXERCISE = [...FREE, "step", "at", "line"];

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

document.addEventListener("frame", noticeWandering);
noticeWandering();
