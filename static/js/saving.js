// Saving a file. Its progress and any refusal appear beside whatever asked for it.
import { sleep } from "./polling.js";
import { fetchOnce, keepTrying } from "./trouble.js";

const PROGRESS_PAUSE = 200;

export function showRefusal(place, refusal = "") {
  place.querySelector(".error").textContent = refusal;
}

export function saveFile({ headers, content }) {
  const [, download] = headers.get("Content-Disposition").match(/filename="?([^";]+)/);
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// `place` is the part of the page that asked. Gives the reply, unless it is a refusal.
export async function fetchFor(place, url) {
  if (place.hasAttribute("aria-busy")) return null;
  place.setAttribute("aria-busy", "true");
  showRefusal(place);
  const bar = place.querySelector("progress");
  bar.value = 0;
  let reply;
  // The server waits a moment before it answers with its progress.
  do {
    reply = await keepTrying(() => fetchOnce(url, { isFile: true }));
    bar.value = reply.progress ?? 0;
    if ("progress" in reply) await sleep(PROGRESS_PAUSE);
  } while ("progress" in reply);
  place.removeAttribute("aria-busy");
  showRefusal(place, reply.refusal);
  if (reply.refusal) {
    place.closest(".menu")?.setAttribute("open", "");
    place.querySelector(".error").scrollIntoView({ block: "nearest" });
  }
  return reply.content ? reply : null;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest(".handout a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (event.detail > 1) return; // A double click saves one file.
  const { href } = link;
  const reply = await fetchFor(link.parentElement, href);
  if (reply?.headers.has("Content-Disposition")) saveFile(reply);
  else if (reply) location.assign(href);
});
