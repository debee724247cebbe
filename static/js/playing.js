// A page with a player. Start with player.js.
import { coverEntry, uncover } from "./address.js";
import "./announcer.js";
import "./board.js";
import "./card-type.js";
import "./double-click.js";
import "./full-screen.js";
import "./full-screen-again.js";
import "./help.js";
import "./keys.js";
import "./lesson.js";
import { showLitLines } from "./panels.js";
import { whileIdle } from "./player.js";
import "./ranges.js";
import { followFrame } from "./scrubber.js";

followFrame();
showLitLines(true);
whileIdle();

// Back closes the sheet of keys, as it does any other dialog.
document.addEventListener("click", ({ target }) => {
  if (target.closest("#show-help")) coverEntry(() => document.getElementById("help").close());
});
document.addEventListener("close", ({ target }) => target.id === "help" && uncover(), true);
