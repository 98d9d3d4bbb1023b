// Keeps a tap from doing what was not meant.

/** How long after a tap the next may be the second half of a double tap. */
const moment = 500;

const live = document.getElementById("live");

// The answer to a tap can bring the next turn before a double tap's second half
// lands. So for a moment that form, and any move on a new turn, takes nothing but
// a change of mind, or a draft that has been typed since.
let last = { form: "", turn: /** @type {unknown} */ (null) };
let cooling = 0;

document.addEventListener("htmx:config:request", (event) => {
  const { sourceElement, request } = event.detail.ctx;
  if (!live || request.method !== "POST") return;
  const turn = request.body.get("turn");
  const again = sourceElement.id === last.form || (turn && last.turn && turn !== last.turn);
  const meant = request.body.get("value") && ((turn && turn === last.turn) || sourceElement.querySelector("[data-draft]"));
  if (live.dataset.cooling && again && !meant) {
    event.preventDefault();
    return;
  }
  last = { form: sourceElement.id, turn };
  live.dataset.cooling = "true";
  clearTimeout(cooling);
  cooling = setTimeout(() => delete live.dataset.cooling, moment);
});

// A control that has just appeared under a finger ignores it. A fold ignores it too,
// which would otherwise shut again.
let tapped = { at: 0, x: 0, y: 0, meaning: "" };

// The first half may have brought this page. Storage that is blocked throws.
try {
  tapped = JSON.parse(sessionStorage.getItem("tapped") ?? "null") ?? tapped;
  addEventListener("pagehide", () => sessionStorage.setItem("tapped", JSON.stringify({ ...tapped, meaning: "" })));
} catch {
  tapped.at = 0;
}

document.addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest("a, summary, button:not([type=button])");
    if (event.detail === 0) return; // a key has no place
    const at = performance.timeOrigin + event.timeStamp;
    const sameSpot = at - tapped.at < moment && Math.hypot(event.clientX - tapped.x, event.clientY - tapped.y) < 24;
    if (!sameSpot) tapped.at = 0; // a double tap has no tap elsewhere in between
    if (!control) return;
    const meaning = [control.closest("form")?.id, control.id, control.getAttribute("value")].join();
    if (sameSpot && (meaning !== tapped.meaning || control.matches(".fold > summary"))) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    tapped = { at, x: event.clientX, y: event.clientY, meaning };
  },
  true,
);

// A host who plays may have left the focus on an order. A digit is meant for the
// game, and so is the Enter that follows it.
document.addEventListener(
  "keydown",
  ({ target, code, key }) => {
    const onOrder = target instanceof Element && target.matches(".class :is(a, button, summary)");
    if (onOrder && (/^Digit/.test(code) || /^\d$/.test(key))) document.getElementById("headline")?.focus({ preventScroll: true });
  },
  true,
);
