// Keeps a guesser's pencil marks for one game, and shows them on the keys too.

const storageKey = `pencil ${location.pathname}`;

/** @type {Record<string, string>} The crossed-out symbols of the last few games, by the pencil's id. */
let marks = {};

// Where site data is blocked, storage throws, and the marks last as long as the page.
try {
  marks = JSON.parse(localStorage.getItem(storageKey) ?? "{}");
} catch {
  marks = {};
}

function save() {
  try {
    localStorage.setItem(storageKey, JSON.stringify(Object.fromEntries(Object.entries(marks).slice(-4))));
  } catch {
    return;
  }
}

const game = () => document.querySelector(".pencil")?.id ?? "";

function show() {
  for (const key of document.querySelectorAll("[data-cross], [data-peg]")) {
    const crossed = (marks[game()] ?? "").includes(key.textContent ?? "");
    key.classList.toggle("crossed", crossed);
    if (key.hasAttribute("data-cross")) key.setAttribute("aria-pressed", String(crossed));
  }
}

document.addEventListener("click", ({ target }) => {
  const symbol = target instanceof Element && target.getAttribute("data-cross");
  if (!symbol) return;
  const crossed = marks[game()] ?? "";
  marks[game()] = crossed.includes(symbol) ? crossed.replace(symbol, "") : crossed + symbol;
  save();
  show();
});
document.addEventListener("htmx:after:swap", show);
show();
