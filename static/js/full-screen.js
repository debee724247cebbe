// Full screen needs a click or a key, so it is asked for here, and not when the page has arrived.
function setFullScreen(wanted) {
  if (wanted) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

document.addEventListener("click", ({ target }) => {
  const modeSwitch = target.closest("button[name=mode]");
  if (modeSwitch) setFullScreen(modeSwitch.value === "lecture");
  if (target.closest("#full-screen")) setFullScreen(!document.fullscreenElement);
});
