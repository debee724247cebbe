// Asking the server, and the banner that says why it is not answering.
import { leaveFor } from "./address.js";

const RETRY_PAUSE = 1000;
const banner = document.getElementById("trouble");

function showTrouble(message) {
  if (banner.textContent !== message) banner.textContent = message;
}

// One attempt. Gives {headers, content}, or {refusal} with the server's reason, or {trouble} if it
// is worth trying again. A file is read as a Blob, and gives {progress} while it is being made.
// A part that has not changed gives {}.
export async function fetchOnce(url, { isWholePage, isFile, ...options } = {}) {
  try {
    const response = await fetch(url, {
      headers: { "HX-Request": "true", "HX-Request-Type": isWholePage || isFile ? "full" : "partial" },
      signal: isFile ? null : AbortSignal.timeout(htmx.config.defaultTimeout),
      ...options,
    });
    const { status, headers } = response;
    // A reply without our header is somebody else's, such as a network's sign-in page.
    if (!headers.get("Vary")?.includes("HX-Request-Type")) return { trouble: banner.dataset.lost };
    if (status === 503) return { trouble: banner.dataset.busy };
    if (status === 202) return { progress: Number(await response.text()) };
    if (status === 204) return {};
    if (status !== 200 && status !== 422) return { refusal: await response.text() };
    return { headers, content: await (isFile ? response.blob() : response.text()) };
  } catch {
    return { trouble: banner.dataset.lost };
  }
}

// Try until there is an answer. Gives null if it is no longer wanted.
export async function keepTrying(attempt, isWanted = () => true, onRetry = () => {}) {
  let reply = await attempt();
  while (reply.trouble && isWanted()) {
    showTrouble(reply.trouble);
    onRetry();
    await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE));
    if (isWanted()) reply = await attempt();
  }
  showTrouble("");
  return isWanted() ? reply : null;
}

// Put a reply into the page, and give "done", "dropped" or {refusal}. `where` is for htmx.swap.
// With `explains`, a refusal is left to the caller.
export async function showReply(reply, { explains, ...where }) {
  if (!reply) return "dropped";
  if (!reply.headers) {
    if (!explains) showTrouble(reply.refusal);
    return reply;
  }
  if (reply.headers.has("HX-Refresh")) location.reload();
  else if (reply.headers.has("HX-Redirect")) leaveFor(reply.headers.get("HX-Redirect"));
  else await htmx.swap({ text: reply.content, sourceElement: where.target, swap: "outerMorph", ...where });
  return "done";
}

// Fetch a fragment and show it. A POST sends the form `source`, and any further `values`.
export async function fetchInto(method, url, { source, values = {}, ...where }, isWanted) {
  const body = method === "POST" ? new URLSearchParams({ ...Object.fromEntries(new FormData(source)), ...values }) : null;
  return showReply(await keepTrying(() => fetchOnce(url, { method, body }), isWanted), where);
}

banner.addEventListener("click", () => showTrouble(""));
