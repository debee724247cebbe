// The form of "Check my program": a log that is too long is caught before it is sent, and what
// was typed outlasts a visit to another page.
const form = document.getElementById("check-form");
const { text, file } = form.elements;
const warning = document.getElementById("too-much");
const mostBytes = Number(form.dataset.mostBytes);
const mostLines = Number(form.dataset.mostLines);
const LINE_END = 10;
const DRAFT = "check-draft";

const chosen = () => file.files[0] ?? new Blob([text.value]);

// So many of its bytes can be checked.
async function room(blob) {
  // A form sends two bytes for a line end.
  const bytes = new Uint8Array(await blob.slice(0, mostBytes - mostLines).arrayBuffer());
  let [lines, lastEnd] = [0, 0];
  for (let at = bytes.indexOf(LINE_END); at >= 0; at = bytes.indexOf(LINE_END, at + 1)) {
    if (++lines > mostLines) return lastEnd;
    lastEnd = at;
  }
  return bytes.length < blob.size ? lastEnd || bytes.length : blob.size;
}

let isMeasured = false;
form.addEventListener("submit", async (event) => {
  if (isMeasured || chosen().size <= mostLines) return;
  event.preventDefault();
  warning.hidden = (await room(chosen())) === chosen().size;
  if (!warning.hidden) return warning.scrollIntoView({ block: "nearest" });
  // A form cannot be sent again from inside its own submit event.
  setTimeout(() => {
    isMeasured = true;
    form.requestSubmit(event.submitter);
    isMeasured = false;
  });
});

document.getElementById("check-beginning").addEventListener("click", async ({ target }) => {
  const beginning = new DataTransfer();
  beginning.items.add(new File([chosen().slice(0, await room(chosen()))], target.value));
  file.files = beginning.files;
  form.requestSubmit();
});

// A file takes the text's place, so whichever was given last is the one that is checked.
text.addEventListener("input", () => (file.value = ""));

// Storage may be forbidden or too small. A long log that has been checked would only be in the way.
addEventListener("pagehide", () => {
  try {
    sessionStorage.removeItem(DRAFT);
    if (!text.closest("#long-text")) sessionStorage.setItem(DRAFT, text.value);
  } catch {}
});

// Until it is edited, a text that has come back gives way to a paste, so two logs are never joined.
const restored = document.getElementById("restored");
try {
  const draft = sessionStorage.getItem(DRAFT);
  if (draft && !text.value) {
    text.value = draft;
    restored.hidden = false;
  }
} catch {}
text.addEventListener("paste", () => restored.hidden || text.select());
text.addEventListener("input", () => (restored.hidden = true));
document.getElementById("clear-text").addEventListener("click", () => {
  text.value = "";
  restored.hidden = true;
  text.focus();
});
