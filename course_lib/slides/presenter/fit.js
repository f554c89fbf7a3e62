// Slides are laid out at 1280×720, and that stage is scaled to the window.
const [WIDTH, HEIGHT] = [1280, 720];
const TEXT_SIZES = [1, 0.92, 0.84, 0.76];
// A whole prompt, or a model answer with its points to tick, was written for a page.
const PAGE_TEXT = ".deck-exercise .deck-shown, .deck-shown .jp-RenderedHTML [type=checkbox]";
const PAGE_SIZES = [0.7, 0.64];
const LARGER_SIZES = [1.25, 1.12];
// A question needs its spare room for the explanation, and a table would wrap.
const NEEDS_ROOM = ".deck-shown :is(canvas, img, .course-quiz, .jp-RenderedMarkdown table)";
const PICTURES = ".deck-shown canvas, .deck-shown .jp-RenderedImage img";
const EDITORS = ".deck-shown .cm-scroller";
const WORDS = ".deck-shown :is(.jp-OutputArea-output, .jp-RenderedMarkdown)";
// Below these shares of full size, a picture's labels are too small for a room.
const [GOOD_PICTURE, LEAST_PICTURE] = [0.8, 0.62];

export function scale(stage) {
  stage.style.setProperty("--scale", Math.min(innerWidth / WIDTH, innerHeight / HEIGHT));
}

// Pictures give way first, then text. What still does not fit scrolls.
export function fit(stage) {
  // A picture that changed size in mid-drag would slip from under the pointer.
  if (stage.querySelector(":is(canvas, .noUi-target):active")) return;
  const page = stage.querySelector(".jp-Notebook");
  const pictures = [...stage.querySelectorAll(PICTURES)];
  const excess = () => page.scrollHeight - page.clientHeight;
  const isTooWide = (selector) =>
    [...stage.querySelectorAll(selector)].some((node) => node.scrollWidth > node.clientWidth + 1);
  const larger = stage.querySelector(NEEDS_ROOM) ? [] : LARGER_SIZES;
  const isPageText = stage.querySelector(PAGE_TEXT);
  const sizes = isPageText ? [...TEXT_SIZES, ...PAGE_SIZES] : [...larger, ...TEXT_SIZES];
  // A long line shrinks the code, but not its result.
  stage.style.setProperty("--text", sizes[0]);
  for (const size of sizes) {
    stage.style.setProperty("--code", size);
    if (!isTooWide(EDITORS)) break;
  }
  for (const size of sizes) {
    stage.style.setProperty("--text", size);
    stage.style.setProperty("--picture", 1);
    const height = pictures.reduce((sum, picture) => sum + picture.offsetHeight, 0);
    const share = height && excess() ? 1 - (excess() + 2) / height : 1;
    stage.style.setProperty("--picture", Math.max(share, LEAST_PICTURE));
    if (share >= GOOD_PICTURE && !excess() && !isTooWide(WORDS)) return;
  }
}
