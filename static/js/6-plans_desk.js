// A tap in the puzzle editor is sent with any that have had no answer yet, so that quick taps are not lost.

/** @type {unknown[]} */
let unanswered = [];

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!ctx.sourceElement.closest("#editor")) return;
  unanswered.push(ctx.sourceElement.getAttribute("value"));
  ctx.request.body.set("tap", unanswered.join(" "));
});

document.addEventListener("htmx:after:swap", () => (unanswered = []));

// A note that has been typed and not saved is not left without a word.
/** @type {Element | null} */
let unsaved = null;

document.addEventListener("input", ({ target }) => target instanceof Element && (unsaved = target.closest(".plan-steps form") ?? unsaved));
document.addEventListener("submit", ({ target }) => target === unsaved && (unsaved = null));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
