// What every page has: menus, the dialog, and the form for a run.
import "./run-form.js";
import { fetchInto } from "./trouble.js";

const dialog = document.getElementById("dialog");

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", (event) => {
  closeMenus(event.target);
  if (event.target.closest("[data-close]")) dialog.close();
  const link = event.target.closest("a[data-dialog]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  fetchInto("GET", link.href, { source: dialog, target: dialog, swap: "innerHTML" });
});

document.addEventListener("keydown", (event) => {
  // The key that shows the QR code hides it too, and so does a clicker.
  if (["KeyQ", "PageDown", "PageUp"].includes(event.code) && !event.repeat && dialog.matches("[open]:has(.share)")) {
    event.preventDefault();
    dialog.close();
  }
  if (event.key !== "Escape") return;
  event.target.closest(".menu")?.querySelector("summary").focus();
  closeMenus(null);
});

document.addEventListener("htmx:after:settle", (event) => {
  if (event.target !== dialog || dialog.open) return;
  closeMenus(null);
  dialog.showModal();
});

dialog.addEventListener("close", () => dialog.replaceChildren());

// A whole call tree is wider than the window: begin where the search stands.
[...document.querySelectorAll(".whole-tree a.open")].at(-1)?.scrollIntoView({ block: "nearest", inline: "center" });
