// The frame that the next key press will probably ask for is fetched before it is wanted. A
// browser holds replies back until it has drawn the frame after a key press, so one that is asked
// for only then is always a screen frame late.
import { fetchOnce } from "./trouble.js";

const ahead = new Map();

export function lookAhead(url) {
  if (!ahead.has(url)) ahead.set(url, fetchOnce(url));
}

// The reply that is already here or on its way, if it is a good one. The others are now out of date.
export async function takeAhead(url) {
  const promised = ahead.get(url);
  ahead.clear();
  const reply = await promised;
  return reply?.content ? reply : null;
}
