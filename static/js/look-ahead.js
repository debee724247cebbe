// The frames that the next key presses will probably ask for are fetched before they are wanted. A
// browser holds replies back until it has drawn the frame after a key press, so one that is asked
// for only then is always a screen frame late. Several come in one reply, which hides a slow
// network, and costs the server half as much.
import { fetchOnce } from "./trouble.js";

const BETWEEN_FRAMES = "<!--next-->";

// By URL: {go, reply, next}. `next` is the URL of the press after it, once the frame is here.
let ahead = new Map();

const linkOf = (frame) => /data-url="([^"]*)"/.exec(frame)[1].replaceAll("&amp;", "&");

// `pressFrom` gives the URL of a press, from a frame's link or else from the frame shown. With
// fewer than `count` in hand, that many more are fetched: they last while a crowd is served.
export function lookAhead(go, pressFrom, count) {
  let url = pressFrom();
  for (let inHand = 0; url && inHand < count; inHand++) {
    if (!ahead.has(url)) return fetchFrames(ahead, url, { go, pressFrom, count });
    url = ahead.get(url).next;
  }
}

function fetchFrames(kept, url, { go, pressFrom, count }) {
  const first = { go };
  kept.set(url, first);
  first.reply = fetchOnce(count > 1 ? `${url}&frames=${count}` : url).then((reply) => {
    if (!reply.content) return null;
    const [content, ...later] = reply.content.split(BETWEEN_FRAMES);
    const presses = [content, ...later].map((frame) => pressFrom(linkOf(frame)));
    first.next = presses[0];
    later.forEach((frame, index) => kept.set(presses[index], { go, reply: { ...reply, content: frame }, next: presses[index + 1] }));
    return { ...reply, content };
  });
}

// The reply that is already here or on its way, if it is a good one. Only those after it stay.
export function takeAhead(url) {
  const taken = ahead.get(url);
  if (!taken) ahead = new Map();
  for (const [key, { go }] of ahead) if (key === url || go !== taken.go) ahead.delete(key);
  return taken?.reply;
}
