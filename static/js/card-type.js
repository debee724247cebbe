// On a projector, each column of a lesson's card is set as large as the card has room for.
const SIZES = ["1.12rem", "1.08rem", "1.04rem", "1rem", "0.96rem", "0.92rem", "0.88rem"];

const pixels = (element, property) => parseFloat(getComputedStyle(element)[property]);

function enlarge(column, room) {
  const usual = pixels(column, "fontSize");
  column.style.alignSelf = "start"; // Stretched, it would be as tall as its neighbour.
  const fits = SIZES.some((size) => {
    column.style.fontSize = size;
    return pixels(column, "fontSize") > usual && column.scrollHeight <= room;
  });
  column.style.alignSelf = "";
  if (!fits) column.style.fontSize = "";
}

function fit(words) {
  if (!words) return;
  words.dataset.fitted = "";
  for (const column of words.children) column.style.fontSize = "";
  if (!words.closest(".lecture") || getComputedStyle(words).flexDirection !== "row") return;
  // Only what the shortest card has, so that no panel shrinks, and an answer does not resize the text.
  const card = words.parentElement;
  const room = pixels(card, "minHeight") - (card.offsetHeight - words.offsetHeight);
  for (const column of words.children) enlarge(column, Math.floor(room));
}

// A redraw takes the mark away, along with the sizes.
export const fitCardType = () => fit(document.querySelector(".lesson .words:not([data-fitted])"));
const fitAgain = () => fit(document.querySelector(".lesson .words"));

document.addEventListener("frame", fitCardType);
document.fonts.addEventListener("loadingdone", fitAgain);
addEventListener("resize", fitAgain);
fitCardType();
