// A key that has nothing to work on this page says why. That covers the note for a while, or until the next frame.
const READING_TIME = 6000;
let timer;

export function explainIdleKey(name) {
  if (!/^[a-z\d+-]$/i.test(name)) return;
  const reason = document.querySelector(`[data-idle-key="${name.toLowerCase()}"]`) ?? document.querySelector("[data-idle-key='']");
  const { dataset } = document.getElementById("note");
  dataset.aboutKey = document.getElementById("announcer").textContent = reason.textContent;
  clearTimeout(timer);
  timer = setTimeout(() => delete dataset.aboutKey, READING_TIME);
}
