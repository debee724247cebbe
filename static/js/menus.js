// A menu is closed by a click outside it, by Escape, or by a clicker's press.
export function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", ({ target }) => closeMenus(target.closest("[data-closes-menu]") ? null : target));

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "PageDown" || key === "PageUp") closeMenus(target.closest("input, select"));
  if (key !== "Escape") return;
  target.closest(".menu")?.querySelector("summary").focus();
  closeMenus(null);
});
