// The address bar follows the frame. Browsers punish a page that changes it too often, so after a
// first burst the changes are spaced out, and the latest one wins.
const BURST = 20;
const SPACING = 400;

let allowance = BURST;
let lastCounted = 0;
let waiting = null;
let timer = null;

function flush() {
  clearTimeout(timer);
  timer = null;
  if (waiting) history.replaceState(null, "", waiting);
  waiting = null;
}

function spend() {
  const now = performance.now();
  allowance = Math.min(BURST, allowance + (now - lastCounted) / SPACING);
  lastCounted = now;
  if (allowance < 1) return false;
  allowance -= 1;
  return true;
}

export function replaceAddress(link) {
  waiting = link;
  if (timer) return;
  if (spend()) flush();
  else timer = setTimeout(() => { timer = null; replaceAddress(waiting); }, SPACING);
}

// Make an entry for Back.
export function pushAddress(link) {
  if (new URL(link, location.href).href === location.href || !spend()) return replaceAddress(link);
  flush();
  history.pushState(null, "", link);
}

addEventListener("popstate", () => { waiting = null; flush(); });
addEventListener("beforeunload", flush);
document.addEventListener("click", (event) => event.target.closest("a:not([data-ask])") && flush(), true);
