// Printing, which waits until the pages are those of the class that was typed.
const form = document.querySelector(".desk form");

function markStale(isStale) {
  form.querySelector("button").classList.toggle("primary", isStale);
  for (const part of document.querySelectorAll(".of-this-class")) part.inert = isStale;
}

form?.addEventListener("input", () => {
  markStale([...form.querySelectorAll("input")].some((field) => field.value !== field.defaultValue));
});
form?.addEventListener("reset", () => markStale(false));
document.getElementById("print")?.addEventListener("click", () => window.print());
