// What a mode changes beyond the page: the full screen, and the root element.

// Full screen needs a click or a key, so it is asked for here, and not when the page has arrived.
export function setFullScreen(wanted) {
  if (wanted) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

document.addEventListener("click", ({ target }) => {
  const modeSwitch = target.closest("button[name=mode]");
  if (modeSwitch) setFullScreen(modeSwitch.value === "lecture");
  if (target.closest("#full-screen")) setFullScreen(!document.fullscreenElement);
});

// Lecture mode sets the size of a rem, which belongs to the root, and a redraw changes only #page.
document.addEventListener("frame", ({ detail }) => {
  const { classList } = document.getElementById("page");
  if (detail.redraw) document.documentElement.dataset.mode = ["lecture", "embed"].find((mode) => classList.contains(mode)) ?? "";
});
