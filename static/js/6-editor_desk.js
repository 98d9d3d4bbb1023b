// A tap in the puzzle editor is sent with any that have had no answer yet, so that quick taps are not lost.

/** @type {unknown[]} */
let unanswered = [];

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!ctx.sourceElement.closest("#editor")) return;
  unanswered.push(ctx.sourceElement.getAttribute("value"));
  ctx.request.body.set("tap", unanswered.join(" "));
});

document.addEventListener("htmx:after:swap", () => (unanswered = []));
