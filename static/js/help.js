// The sheet of keys. It is closed by its button, a click beside it, or the key that opened it.
const sheet = () => document.getElementById("help");

function isBeside({ clientX, clientY }) {
  const { left, right, top, bottom } = sheet().getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("#show-help")) sheet().showModal();
  // The second half of a double click on the button lands beside the sheet.
  else if (target.closest("#help .close") || (target === sheet() && event.detail === 1 && isBeside(event))) sheet().close();
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "?" || event.repeat || !sheet().open) return;
  event.preventDefault();
  sheet().close();
}, true);
