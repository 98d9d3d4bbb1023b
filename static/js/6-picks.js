// Keeps a viewer's picks of a cup's winners, and their tally. They are nobody else's business, so they stay in this tab.

/** @type {Record<string, string>} The side that is picked, by cup and match. */
let picks = {};
try {
  picks = JSON.parse(sessionStorage.getItem("picks") ?? "{}");
  addEventListener("pagehide", () => {
    if (Object.keys(picks).length > 0) sessionStorage.setItem("picks", JSON.stringify(picks));
  });
} catch {
  // Storage that is blocked throws, and the picks then last as long as the page.
}

/** @param {Element} match */
const keyOf = (match) => `${document.getElementById("bracket")?.dataset.cup} ${match.id}`;

function showPicks() {
  const tally = document.getElementById("picks");
  if (!tally) return;
  let right = 0;
  let decided = 0;
  for (const match of document.querySelectorAll("#bracket [data-winner]")) {
    const pick = picks[keyOf(match)];
    const winner = match.getAttribute("data-winner");
    for (const button of match.querySelectorAll("button")) button.setAttribute("aria-pressed", String(button.value === pick));
    if (pick && winner !== "0") decided++;
    if (pick === winner) right++;
  }
  tally.textContent = (decided ? tally.dataset.tally?.replace("{right}", String(right)).replace("{decided}", String(decided)) : tally.dataset.none) ?? "";
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("#bracket button") : null;
  if (!button?.parentElement) return;
  picks[keyOf(button.parentElement)] = button.getAttribute("value") ?? "";
  showPicks();
});
document.addEventListener("htmx:after:swap", showPicks);
showPicks();
