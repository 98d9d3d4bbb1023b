// What every page needs: regions swapped in order, and refusals shown.

document.documentElement.classList.add("scripted");

const live = document.getElementById("live");
const notice = () => document.getElementById("notice");

/** @param {string} text */
function say(text) {
  const element = notice();
  if (element) element.textContent = text;
}

// A reply and a frame can cross on the way, so each region remembers the
// version that it shows, and an older one is dropped.
/** @type {Map<string, number>} */
const shown = new Map();
let newest = Number(live?.dataset.version ?? 0);
const loaded = newest;

document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const stamp = /^<data value="(\d+)"(?: data-left="(\d+)")?>/.exec(ctx.text);
  if (!stamp) {
    tasks.length = 0; // a proxy's error page, say
    return;
  }
  const version = Number(stamp[1]);
  if (version === 0) return; // a notice, or the home page's list
  for (let i = tasks.length - 1; i >= 0; i--) {
    const id = tasks[i].target?.id;
    if (id && version >= (shown.get(id) ?? loaded)) shown.set(id, version);
    else tasks.splice(i, 1);
  }
  if (live && version >= newest) {
    newest = version;
    live.dataset.version = stamp[1];
    if (stamp[2]) live.dataset.left = stamp[2];
    else delete live.dataset.left;
    document.dispatchEvent(new Event("guessroom:stamp"));
  }
});

// The reply to a tap can bring the next turn before a double tap's second half
// lands, so for a moment a form takes nothing but a change of mind.
let last = { form: "", turn: /** @type {unknown} */ (null) };
let cooling = 0;

document.addEventListener("htmx:config:request", (event) => {
  const { sourceElement, request } = event.detail.ctx;
  if (!live || request.method !== "POST") return;
  const turn = request.body.get("turn");
  if (live.dataset.cooling && sourceElement.id === last.form && (turn !== last.turn || !request.body.get("value"))) {
    event.preventDefault();
    return;
  }
  last = { form: sourceElement.id, turn };
  live.dataset.cooling = "true";
  clearTimeout(cooling);
  cooling = setTimeout(() => delete live.dataset.cooling, 500);
});

const phase = () => document.getElementById("progress")?.dataset.phase;
let lastPhase = phase();

document.addEventListener("htmx:after:swap", () => {
  if (phase() === lastPhase) return;
  lastPhase = phase();
  scrollTo(0, 0);
  say("");
});

document.addEventListener("guessroom:say", ({ detail }) => say(detail));

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST") return;
  if (!ctx.text?.startsWith("<data ")) {
    say("No answer from the server. Send it again: it can’t count twice.");
  } else if (ctx.response?.status === 200) {
    say("");
    const fold = ctx.sourceElement.closest("details:not(.stays)");
    fold?.removeAttribute("open");
  }
});

// A notice stays until the player does something else.
document.addEventListener("pointerdown", () => say(""));
document.addEventListener("keydown", () => say(""), { capture: true });

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  if (event.target.closest('[aria-disabled="true"]')) event.preventDefault();
  const link = event.target.closest(".link")?.querySelector("input");
  link?.select();
  // The clipboard API is missing on plain HTTP. This older way is not.
  if (link && event.target.matches("button") && document.execCommand("copy")) event.target.textContent = "Copied";
  if (!event.target.closest(".how")) document.querySelector(".how")?.removeAttribute("open");
});

// Buttons name their own keys.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".how")?.removeAttribute("open");
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (event.target instanceof Element && event.target.closest(".class, #bar")) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (button instanceof HTMLElement) {
    event.preventDefault();
    button.click();
  }
});
