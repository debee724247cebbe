// The one way in which a frame changes. A wish, such as {go: "forward"}, is added to the link of
// the frame shown, and the server answers with the next frame.
//
// Wishes wait in a queue and only one is on its way at a time. So none is lost, each starts from
// the frame before it, and a slow reply cannot overtake a newer one.
import { pushAddress, replaceAddress } from "./address.js";
import { lookAhead, takeAhead } from "./look-ahead.js";
import { fetchInto } from "./trouble.js";

export const MOST_AT_ONCE = Number(document.getElementById("state").dataset.mostAtOnce);
const AWAIT_PAUSE = 150;
const RESTING = 700;
const DIRECTIONS = ["forward", "back"];

const queue = [];
let underWay = null;
let idleTimer;

export const frame = () => document.getElementById("player");
export const afterPaint = (action) => requestAnimationFrame(() => setTimeout(action));
export const isIdle = () => !underWay;

// Options: `redraw` fetches the whole page; `from` is another link, or a function that gives
// one when its turn comes; `explains` leaves a refusal to the caller; `leap` makes an entry for
// the browser's Back; `passing` marks a wish that `dropPassing` may withdraw.
export function ask(wish, options = {}) {
  // Presses made while the server is away would all land at once when it comes back.
  if (underWay?.isRetried && !options.from) return Promise.resolve("dropped");
  clearTimeout(idleTimer);
  return new Promise((resolve) => {
    const last = queue.at(-1);
    if (isOneStep(wish) && last && isOneStep(last.wish, wish.go) && !last.passing && !options.passing) {
      last.wish = { go: wish.go, times: (last.wish.times ?? 1) + 1 };
      return resolve("merged");
    }
    // Of several positions of the scrubber, only the latest matters.
    if (options.replaces && last?.replaces) queue.pop().resolve("dropped");
    queue.push({ wish, resolve, ...options });
    if (!underWay) work();
  });
}

function isOneStep({ go, times = 1, ...others }, direction = go) {
  const isStep = go === direction && DIRECTIONS.includes(go);
  return isStep && times < MOST_AT_ONCE && !Object.keys(others).length;
}

// When a held key is released or play is paused, the frame must not move once more.
export function dropPassing() {
  if (underWay?.passing) underWay.dropped = true;
}

export function linkFor(wish, from = frame().dataset.url) {
  const url = new URL(from, location.href);
  if ("step" in wish || "at" in wish) for (const name of ["step", "at", "asks", "missed"]) url.searchParams.delete(name);
  // From beyond the recording, the end is the search's own, not the last step recorded.
  if (wish.step === "end" && "estimated" in frame().dataset) url.searchParams.set("at", ".0");
  if (["step", "at", "by", "program"].some((name) => name in wish)) url.searchParams.delete("line");
  for (const [name, value] of Object.entries(wish)) url.searchParams.set(name, value);
  return url;
}

async function work() {
  let lastWish;
  while ((underWay = queue.shift())) {
    lastWish = underWay.wish;
    const outcome = await fetchFrame(underWay);
    if (outcome === "done") {
      if (underWay.leap) pushAddress(shownLink());
      else replaceAddress(shownLink());
      document.dispatchEvent(new CustomEvent("frame", { detail: underWay }));
    }
    underWay.resolve(outcome);
  }
  whileIdle(lastWish);
}

const shownLink = () => frame().dataset.awaited ?? frame().dataset.url;

function urlOf({ wish, from }) {
  const url = linkFor(wish, typeof from === "function" ? from() : from);
  url.searchParams.set("release", document.documentElement.dataset.release);
  return url.pathname + url.search;
}

function fetchFrame(request) {
  const url = urlOf(request);
  const ready = takeAhead(request.redraw ? null : url);
  // A frame leaves out what never changes, but a whole page has it all, and may be another page.
  htmx.config.morphSkipChildren = request.redraw ? null : "[hx-morph-skip-children]";
  const where = request.redraw ? { target: "#page", select: "#page" } : { target: "#player" };
  const onRetry = () => (request.isRetried = true);
  const options = { source: "#trouble", explains: request.explains, ready, onRetry, ...where };
  return fetchInto("GET", url, options, () => !request.dropped);
}

// With nothing to do: the frame may stand in for one that is still being recorded or forecast.
// If not, get the next step ready, and after a pause the step the other way too.
export function whileIdle(lastWish = { go: "forward" }) {
  const { awaited } = frame().dataset;
  if (awaited) {
    idleTimer = setTimeout(() => ask({}, { from: awaited, passing: true }), AWAIT_PAUSE);
  } else if (document.getElementById("timeline").dataset.status !== "recording") {
    const prepare = (go) => lookAhead(urlOf({ wish: { go } }));
    if (isOneStep(lastWish) && !lastWish.times) afterPaint(() => isIdle() && prepare(lastWish.go));
    idleTimer = setTimeout(() => DIRECTIONS.forEach(prepare), RESTING);
  }
}

addEventListener("popstate", () => ask({}, { from: location.href, redraw: true }));

// A frame has no hx- attributes to wire up, and searching it for them takes milliseconds.
document.addEventListener("htmx:before:process", (event) => event.target.id === "player" && event.preventDefault());
