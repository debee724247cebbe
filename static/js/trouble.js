// The banner that says why the page is not answering.
import { readWhole } from "./look-ahead.js";

const banner = document.getElementById("trouble");

export function showTrouble(message) {
  if (banner.textContent !== message) banner.textContent = message;
}

export const isTroubled = () => banner.textContent !== "";

// Ask through htmx and report how it went: htmx itself keeps failures to its events.
// `options.ready` may promise a reply that was fetched earlier.
// Gives "done", "dropped", "again" (worth another try), or {refusal} with the server's reason.
export async function fetchInto(method, url, options, isWanted = () => true) {
  let outcome = "again";
  let trouble = banner.dataset.lost;
  const watchedFetch = async (...request) => {
    const { status, headers, text } = (await options.ready) ?? (await readWhole(await fetch(...request)));
    if (status === 503) trouble = banner.dataset.busy;
    if (!isWanted()) outcome = "dropped";
    else if (status === 200 || status === 422) outcome = "done";
    else if (status <= 500) outcome = { refusal: text };
    if (outcome !== "done") throw new DOMException("Not shown", "AbortError");
    return { status, headers, text: async () => text };
  };
  await htmx.ajax(method, url, { swap: "outerMorph", ...options, fetch: watchedFetch });
  showTrouble(outcome === "again" ? trouble : options.explains ? "" : outcome.refusal ?? "");
  return outcome;
}
