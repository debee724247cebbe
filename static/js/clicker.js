// A clicker has only PgDn and PgUp, so those two get its owner out of whatever is open.
import { closeMenus } from "./menus.js";

export const isFromClicker = ({ key }) => key === "PageDown" || key === "PageUp";
export const lessonLinkOf = ({ key }) => document.getElementById(key === "PageDown" ? "lesson-next" : "lesson-previous");
export const isInLongText = ({ target }) => target.matches("textarea") && target.scrollHeight > target.clientHeight;

document.addEventListener("keydown", (event) => {
  if (!isFromClicker(event) || isInLongText(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  // A field that kept the focus would take the arrows and the letters for itself.
  if (event.target.closest(".menu")) event.target.blur();
  closeMenus(null);
  const dialog = document.querySelector("dialog[open]");
  if (!dialog) return;
  // A dialog hid the step, so the press does nothing more.
  event.preventDefault();
  if (!event.repeat) dialog.close();
}, true);
