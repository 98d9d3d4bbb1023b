// Looks after a post whose reply is late or lost. The page asks for the whole
// picture, and once that shows the turn to be over, the post no longer matters.

const overdue = 2500;
const sending = "Still sending…";
const lost = "No answer from the server. Send it again: it can’t count twice.";

/** @type {Map<HtmxRequest, number>} each post that is on its way, and its timer */
const timers = new Map();
/** @type {HtmxRequest | undefined} the last that was late or lost */
let unanswered;

/** @param {string} text */
const say = (text) => document.dispatchEvent(new CustomEvent("guessroom:say", { detail: text }));

/** @param {HtmxRequest} ctx */
function overtaken({ request }) {
  const turn = request.body.get("turn");
  return turn !== null && !document.querySelector(`[name="turn"][value="${CSS.escape(turn)}"]`);
}

function settle() {
  if (!unanswered || !overtaken(unanswered)) return;
  unanswered.request.abort(); // it would hold up the next
  unanswered = undefined;
  if ([sending, lost].includes(document.getElementById("notice")?.textContent ?? "")) say("");
}

/**
 * @param {HtmxRequest} ctx
 * @param {string} text
 */
function miss(ctx, text) {
  unanswered = ctx;
  say(text);
  settle();
  document.dispatchEvent(new Event("guessroom:unanswered"));
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.request.method === "POST") timers.set(ctx, setTimeout(miss, overdue, ctx, sending));
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  clearTimeout(timers.get(ctx));
  if (timers.delete(ctx) && !ctx.text?.startsWith("<data ")) miss(ctx, lost);
});

document.addEventListener("htmx:after:swap", settle);
