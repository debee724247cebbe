// Where the reader is among the saved frames, and where an action leads from there.
import { stops, textOf, words } from "./saved.js";

// A place is {stop, beat, chose, reel, frame}, and may have a `note`, `isWrong` and `front`.
export const stopAt = (place) => stops[place.stop - 1];
export const reelAt = (place) => stopAt(place).reels[place.reel];
export const cardAt = (place) => stopAt(place).cards[`${place.beat} ${place.chose ?? ""}`];
export const lastFrame = (place) => reelAt(place).frames.length - 1;

const atFrame = (place, frame, note, isWrong) => ({ ...place, frame, note, isWrong });
const within = (number, least, most) => Math.min(Math.max(Math.trunc(number) || least, least), most);

// The place that the part of an address after # names, or the nearest that there is.
export function placeNamed({ stop, beat, chose, reel, frame }) {
  const place = { stop: within(stop, 1, stops.length) };
  place.reel = within(reel, 0, stopAt(place).reels.length - 1);
  const { beats } = reelAt(place);
  place.beat = within(beat, 0, Math.max(beats.length - 1, 0));
  if (cardAt({ ...place, chose }) !== undefined) place.chose = chose;
  return atFrame(place, within(frame ?? beats[place.beat], 0, lastFrame(place)));
}

export function nameOf({ stop, beat, chose, reel, frame }) {
  return new URLSearchParams({ stop, beat, ...(chose && { chose }), reel, frame }).toString();
}

function walked(place, go) {
  const frame = place.frame + (go === "forward" ? 1 : -1);
  if (frame in reelAt(place).frames) return atFrame(place, frame);
  const isStart = go === "back" && reelAt(place).steps[0] === 0;
  return isStart ? place : atFrame(place, place.frame, words.noMore);
}

function reacted(place, control) {
  const reaction = reelAt(place).reactions[place.frame]?.[control];
  if (!reaction) return null;
  const [frame, note, isWrong] = reaction;
  return frame === null ? atFrame(place, place.frame, `${textOf(note)} ${words.noMore}`) : atFrame(place, frame, textOf(note), isWrong);
}

// The same step in the reel that has one setting changed, or the last that it has before that.
function switched(place, name, value) {
  const wanted = { ...reelAt(place).settings, [name]: value };
  const reel = stopAt(place).reels.findIndex(({ settings }) => Object.keys(wanted).every((each) => settings[each] === wanted[each]));
  if (reel < 0) return null;
  if (reel === place.reel) return place;
  const step = reelAt(place).steps[place.frame];
  return atFrame({ ...place, reel }, stopAt(place).reels[reel].steps.findLastIndex((each) => each <= step));
}

function atStep(place, step) {
  const frame = step === "end" ? lastFrame(place) : reelAt(place).steps.indexOf(Number(step));
  return frame < 0 ? null : atFrame(place, frame);
}

// Gives null if the file cannot do it.
export function after(place, action) {
  const [[name, value]] = Object.entries(action);
  if ("stop" in action) return placeNamed(action);
  if (name === "go") {
    for (let press = 0; press < (action.times ?? 1); press++) place = reacted(place, `go=${value}`) ?? walked(place, value);
    return "beat" in action ? { ...place, beat: Number(action.beat), chose: undefined } : place;
  }
  if (name === "frame") return atFrame(place, Number(value));
  if (name === "step" && Number(value) === 0) return atFrame(place, 0); // First, and Play at the end
  if (name === "step" || name === "to_step") return atStep(place, value);
  if (name === "by" || name === "mark") return switched(place, name, value);
  if (name === "chose") return { ...place, beat: 1, chose: value };
  if (name === "beat") return { ...place, beat: 1 };
  if (name === "front") return { ...place, front: value };
  return reacted(place, `${name}=${value}`);
}
