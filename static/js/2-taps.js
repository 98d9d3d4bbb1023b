// Keeps a tap from doing what was not meant.

const live = document.getElementById("live");

// The answer to a tap can bring the next turn before a double tap's second half
// lands, so for a moment a form takes nothing but a change of mind, or a draft
// that has been typed since.
let last = { form: "", turn: /** @type {unknown} */ (null) };
let cooling = 0;

document.addEventListener("htmx:config:request", (event) => {
  const { sourceElement, request } = event.detail.ctx;
  if (!live || request.method !== "POST") return;
  const turn = request.body.get("turn");
  const meant = request.body.get("value") && (turn === last.turn || sourceElement.querySelector("[data-draft]"));
  if (live.dataset.cooling && sourceElement.id === last.form && !meant) {
    event.preventDefault();
    return;
  }
  last = { form: sourceElement.id, turn };
  live.dataset.cooling = "true";
  clearTimeout(cooling);
  cooling = setTimeout(() => delete live.dataset.cooling, 500);
});
