// Settles a spectator's call when its answer arrives. Frames are the same for all
// spectators, so the tally comes with each way in which the call could turn out.

function settle() {
  const own = document.getElementById("own-calls");
  if (!own) return;
  const { game, answers = "" } = document.getElementById("moments")?.dataset ?? {};
  const call = own.dataset.game === game ? own.dataset.call : undefined;
  const [answer, later] = answers.split(" ").slice(Number(own.dataset.question));
  for (const verdict of own.querySelectorAll("b, i")) verdict.toggleAttribute("hidden", Boolean(later)); // it was about an earlier card
  let outcome = document.getElementById("along") ? "open" : "unturned";
  if (call && answer) outcome = call === answer ? "right" : "wrong";
  for (const tally of own.querySelectorAll("span")) tally.hidden = call === undefined || tally.dataset.outcome !== outcome;
  for (const button of document.querySelectorAll("#along button")) {
    button.setAttribute("aria-pressed", String(outcome === "open" && button.getAttribute("value") === call));
  }
}

document.addEventListener("htmx:after:swap", settle);
settle();
