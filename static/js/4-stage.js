// Keeps the newest row of a game's list in view as it grows, and only then. A game
// marks such a list with data-rows, and may ask again with guessroom:reveal.

function reveal() {
  const stage = document.querySelector(".stage");
  const row = [...document.querySelectorAll("[data-rows] > li:last-child")].pop();
  // Only the stage may scroll: the page moving would take the controls with it.
  if (!stage || !row) return;
  const [outer, inner] = [stage.getBoundingClientRect(), row.getBoundingClientRect()];
  const below = document.getElementById("proposals") ? 128 : document.getElementById("hint") ? 36 : 2; // the first proposals show too
  stage.scrollTop += Math.max(0, inner.bottom + below - outer.bottom) + Math.min(0, inner.top - outer.top);
}

let rows = -1;

function update() {
  const now = document.querySelectorAll("[data-rows] > li").length;
  if (now !== rows) reveal();
  rows = now;
}

document.addEventListener("htmx:after:swap", update);
document.addEventListener("guessroom:reveal", reveal);
addEventListener("resize", reveal);
update();
