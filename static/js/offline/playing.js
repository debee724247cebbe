// A saved file. These modules stand in for those that ask the server, and the rest are the page's own.
import "../announcer.js";
import "../board.js";
import "../card-type.js";
import "../double-click.js";
import "../full-screen.js";
import "../help.js";
import "../keys.js";
import "../lesson-card.js";
import "../menus.js";
import "../panels.js";
import { ask } from "./player.js";
import { readAction } from "./screen.js";

const openAddress = () => ask({ stop: 1, ...readAction(location.hash.slice(1)) });

addEventListener("hashchange", openAddress);
openAddress();
