// Parts that fill in by themselves. One with `data-poll` is fetched again from that link, less
// and less often, until it comes without it. With `data-poll-after-frame`, a step sets that off.
import { fetchOnce, showReply } from "./trouble.js";

const SHORTEST_PAUSE = 200;
const LONGEST_PAUSE = 2000;
const polled = new Set(); // ids

// The pause is a share of the wait so far, so that a result is never late by much more than that.
export function pauseSince(began, shortest = SHORTEST_PAUSE) {
  const pause = Math.min(Math.max(shortest, (performance.now() - began) / 8), LONGEST_PAUSE);
  return pause * (0.8 + 0.2 * Math.random()); // A class that starts together drifts apart.
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function poll(id, firstLink) {
  const part = () => document.getElementById(id);
  const link = () => part()?.dataset.poll ?? part()?.dataset[firstLink];
  if (polled.has(id)) return;
  polled.add(id);
  for (const began = performance.now(); link(); ) {
    await sleep(pauseSince(began));
    const asked = link();
    const reply = asked && (await fetchOnce(asked));
    if (reply?.refusal) break;
    // The page may have been redrawn meanwhile, for another run or another stretch of it.
    if (!reply?.content || link() !== asked) continue;
    firstLink = "poll";
    await showReply(reply, { target: part() });
  }
  polled.delete(id);
}

function pollAll() {
  for (const { id } of document.querySelectorAll("[data-poll]")) poll(id, "poll");
}

document.addEventListener("htmx:after:settle", pollAll);
document.addEventListener("frame", () => {
  for (const { id } of document.querySelectorAll("[data-poll-after-frame]")) poll(id, "pollAfterFrame");
});
pollAll();
