// The banner that says why the page is not answering.
const banner = document.getElementById("trouble");

export function showTrouble(message) {
  if (banner.textContent !== message) banner.textContent = message;
}

export const isTroubled = () => banner.textContent !== "";

// Ask through htmx and report how it went: htmx itself keeps failures to its events.
// Gives "done", "dropped", "again" (worth another try), or {refusal} with the server's reason.
export async function fetchInto(method, url, options, isWanted = () => true) {
  let outcome = "again";
  let trouble = banner.dataset.lost;
  const watchedFetch = async (...request) => {
    const response = await fetch(...request);
    const text = await response.text();
    if (response.status === 503) trouble = banner.dataset.busy;
    if (!isWanted()) outcome = "dropped";
    else if (response.ok || response.status === 422) outcome = "done";
    else if (response.status <= 500) outcome = { refusal: text };
    if (outcome !== "done") throw new DOMException("Not shown", "AbortError");
    return { status: response.status, headers: response.headers, text: async () => text };
  };
  await htmx.ajax(method, url, { swap: "outerMorph", ...options, fetch: watchedFetch });
  showTrouble(outcome === "again" ? trouble : options.explains ? "" : outcome.refusal ?? "");
  return outcome;
}
