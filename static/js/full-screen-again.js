// Loading a page ends the full screen, and only a key or a click may ask for it again. So in a
// lecture the next one does, unless the teacher had left the full screen themselves.
import { setFullScreen } from "./full-screen.js";

const NOTE = "was-full-screen";
const isLecture = () => document.documentElement.dataset.mode === "lecture";
let isOwed = false;

// A browser that blocks cookies refuses its storage too, and then the full screen is simply lost.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {}
}

function comeBack(isWanted) {
  if (isOwed && isWanted && isLecture()) setFullScreen(true);
  if (!isWanted) isOwed = false;
}

addEventListener("beforeunload", () => withStorage((storage) => (storage[NOTE] = isOwed || Boolean(document.fullscreenElement))));
addEventListener("pageshow", () => (isOwed = isLecture() && withStorage((storage) => storage[NOTE]) === "true"));
document.addEventListener("fullscreenchange", () => (isOwed = false));

// On the window, so that the keys F and L have pressed their own buttons first.
addEventListener("click", ({ target }) => comeBack(!target.closest("#full-screen, button[name=mode]")));
addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => ctrlKey || metaKey || altKey || comeBack(key !== "Escape"));
