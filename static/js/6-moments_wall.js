// Marks each of a game's moments once, on the projector and the watch page: with a
// banner, a sound, or by showing the ending before the leaders.

const banner = document.getElementById("banner");
const listed = () => [...document.querySelectorAll("#moments > p")];
const marked = new Set(listed().map(({ id }) => id));
/** @param {string} id */
const isLead = (id) => id.startsWith("lead-");

const bannerTime = 2500;
const endingTime = 9000;
/** When many come at once, the banner does not fall further behind than this. */
const mostWaiting = 3;

/** @type {string[]} The first is showing. */
const announcements = [];

function showAnnouncement() {
  banner?.replaceChildren();
  if (announcements.length === 0) return;
  const words = document.createElement("span");
  words.textContent = announcements[0];
  banner?.append(words);
  setTimeout(() => {
    announcements.shift();
    showAnnouncement();
  }, bannerTime);
}

/** @param {string} words */
function announce(words) {
  if (announcements.length > mostWaiting) announcements.splice(1, 1);
  announcements.push(words);
  if (announcements.length === 1) showAnnouncement();
}

const ending = document.getElementById("ending");
let endingTimer = 0;

/** @param {boolean} shown */
function showEnding(shown) {
  clearTimeout(endingTimer);
  document.documentElement.classList.toggle("revealing", shown);
  ending?.setAttribute("aria-pressed", String(shown));
}

ending?.addEventListener("click", () => showEnding(ending.getAttribute("aria-pressed") !== "true"));

/** The phase begins "game-", and then has the round's number. */
const roundShown = () => document.getElementById("progress")?.dataset.phase?.match(/\d+/)?.[0];
let round = roundShown();

document.addEventListener("htmx:after:swap", () => {
  if (round !== roundShown()) { // What is left of the last round's news would pass for this one's.
    round = roundShown();
    announcements.splice(1);
    banner?.replaceChildren();
  }
  const hasEnding = Boolean(document.querySelector("#headline .of-ending"));
  if (!hasEnding) showEnding(false);
  const fresh = listed().filter(({ id }) => !marked.has(id));
  for (const { id, textContent } of fresh) {
    marked.add(id);
    if (textContent) announce(textContent);
  }
  // Whoever has lost the lead can take it again.
  const leader = listed().find(({ id }) => isLead(id));
  for (const id of marked) {
    if (leader && isLead(id) && id !== leader.id) marked.delete(id);
  }
  const sounds = fresh.map((moment) => moment.getAttribute("data-sound") ?? "");
  if (sounds.includes("reveal") && hasEnding) {
    announcements.splice(1); // the ending names them all
    showEnding(true);
    endingTimer = window.setTimeout(showEnding, endingTime, false);
  }
  const greatest = ["final", "reveal", "win", "lead", "step"].find((sound) => sounds.includes(sound));
  if (greatest) document.dispatchEvent(new CustomEvent("guessroom:sound", { detail: greatest }));
});
