// Asking the server, and the banner that says why it is not answering.
const RETRY_PAUSE = 1000;
const banner = document.getElementById("trouble");

function showTrouble(message) {
  if (banner.textContent !== message) banner.textContent = message;
}

// A reply without our header is somebody else's, such as a network's sign-in page.
export async function readWhole(response) {
  const isOurs = response.headers.get("Vary")?.includes("HX-Request-Type");
  return { status: isOurs ? response.status : 502, headers: response.headers, text: await response.text() };
}

// Ask through htmx until there is an answer, or it is no longer wanted. Gives "done", "dropped", or
// {refusal} with the server's reason. Besides htmx's own options: `ready` may promise a reply that
// was fetched earlier, `explains` leaves a refusal to the caller, and `onRetry` hears of trouble.
export async function fetchInto(method, url, { ready, explains, onRetry, ...options }, isWanted = () => true) {
  for (;;) {
    const outcome = await fetchOnce(method, url, options, await ready, isWanted);
    showTrouble(outcome.trouble ?? (explains ? "" : outcome.refusal ?? ""));
    if (!outcome.trouble) return outcome;
    onRetry?.();
    await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE));
  }
}

// htmx keeps failures to its events, so the reply is watched on its way in.
async function fetchOnce(method, url, options, ready, isWanted) {
  let outcome = { trouble: banner.dataset.lost };
  const watchedFetch = async (...request) => {
    const { status, headers, text } = ready ?? (await readWhole(await fetch(...request)));
    if (status === 200 || status === 422) outcome = isWanted() ? "done" : "dropped";
    else if (status === 503) outcome = { trouble: banner.dataset.busy };
    else if (status <= 500) outcome = { refusal: text };
    if (outcome !== "done") throw new DOMException("Not shown", "AbortError");
    return { status, headers, text: async () => text };
  };
  await htmx.ajax(method, url, { swap: "outerMorph", ...options, fetch: watchedFetch });
  return outcome.trouble && !isWanted() ? "dropped" : outcome;
}

banner.addEventListener("click", () => showTrouble(""));
