// A screen reader hears a step's sentence once the steps have come to rest, and never during play.
import { isPlaying } from "./playback.js";

const REST = 300;
let timer;

function announceAtRest() {
  clearTimeout(timer);
  if (isPlaying()) return;
  timer = setTimeout(() => {
    const parts = [...document.querySelectorAll("#note, .sentence, [data-announced]")];
    document.getElementById("announcer").textContent = parts.map((part) => part.innerText).join(" ");
  }, REST);
}

document.addEventListener("frame", announceAtRest);
document.addEventListener("paused", announceAtRest);
