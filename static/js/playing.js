// A page with a player. Start with player.js.
import "./announcer.js";
import "./board.js";
import "./double-click.js";
import "./full-screen.js";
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
