// What every page needs: regions swapped in, and refusals shown.

// The server checks posts against this when a proxy has rewritten Host.
document.cookie = `guessroom_origin=${location.origin}; path=/; samesite=strict`;

const live = document.getElementById("live");
/** When a refusal was last shown. */
let refused = -Infinity;
const notice = () => document.getElementById("notice");

/** @param {string} text */
function say(text) {
  const element = notice();
  if (element) element.textContent = text;
}

/** Clears the notice, unless it says why the page is waiting. */
function clearNotice() {
  if (!live?.hasAttribute("data-overdue")) say("");
}

// A frame is its stamp and then bare regions, each of which goes to its id.
/** @param {{text?: string}} ctx */
function address(ctx) {
  if (!ctx.text?.startsWith("<data ")) return;
  const frame = document.createElement("template");
  frame.innerHTML = ctx.text;
  const [stamp, ...regions] = frame.content.children;
  if (regions.some((region) => region.id === "notice")) refused = performance.now();
  ctx.text = stamp.outerHTML + regions.map((region) => `<hx-partial id="${region.id}">${region.outerHTML}</hx-partial>`).join("");
}

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => address(ctx));
document.addEventListener("guessroom:frame", ({ detail: text }) => {
  if (!live) return;
  const ctx = { text, target: live, sourceElement: live, swap: "none" };
  address(ctx);
  htmx.swap(ctx);
});

document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const [stamp, version, left, span] = /^<data value="(\d+)"(?: data-left="(\d+)" data-span="(\d+)")?/.exec(ctx.text) ?? [];
  if (!stamp) tasks.length = 0; // a proxy's error page, say
  if (!stamp || !live || version === "0") return; // a notice belongs to no version
  live.dataset.version = version;
  if (left) Object.assign(live.dataset, { left, span });
  else delete live.dataset.left;
  document.dispatchEvent(new Event("guessroom:stamp"));
});

const phase = () => document.getElementById("progress")?.dataset.phase;
let lastPhase = phase();

document.addEventListener("htmx:after:swap", () => {
  if (phase() === lastPhase) return;
  lastPhase = phase();
  scrollTo(0, 0);
  // A move can be refused because of the very change that is now showing.
  if (performance.now() - refused > 2000) clearNotice();
});

// When the control that had the focus goes, the focus moves to the headline, so
// that the keyboard and a screen reader carry on from what happened.
/** @type {Element | null} */
let focused = null;

document.addEventListener("htmx:before:swap", () => (focused = document.activeElement));
document.addEventListener("htmx:after:swap", () => {
  if (focused && !focused.isConnected && document.activeElement === document.body) document.getElementById("headline")?.focus({ preventScroll: true });
});

// The projector's socket is public, so a new PIN or a review has to be fetched.
const edition = () => document.querySelector(".screen #curtain")?.getAttribute("data-edition");
const loadedEdition = edition();
document.addEventListener("htmx:after:swap", () => edition() === loadedEdition || location.reload());

// An order that needs an account is answered with a form that leads to one.
document.addEventListener("htmx:after:swap", () => {
  const form = document.getElementById("to-account");
  if (!(form instanceof HTMLFormElement) || "sent" in form.dataset) return;
  form.dataset.sent = "";
  form.submit();
});

document.addEventListener("guessroom:say", ({ detail }) => say(detail));

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.request.method === "POST" && ctx.response?.status === 200) {
    const form = ctx.sourceElement;
    if (form instanceof HTMLFormElement && "resets" in form.dataset) {
      form.reset();
      for (const inner of form.querySelectorAll("details")) inner.open = false;
    }
    for (let fold = form.closest("details"); fold?.matches(".fold:not(.stays), #steps"); fold = fold.parentElement?.closest("details") ?? null) {
      if (fold.contains(document.activeElement)) fold.querySelector("summary")?.focus();
      fold.open = false;
    }
  }
});

// A notice stays until the player does something else.
document.addEventListener("pointerdown", clearNotice);
document.addEventListener("keydown", clearNotice, { capture: true });
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => ctx.request.method === "POST" && clearNotice());

const menus = ".menu, #languages details";

/** @param {Element | null} except */
function closeMenus(except) {
  for (const menu of document.querySelectorAll(menus)) if (menu !== except) menu.removeAttribute("open");
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  if (event.target.closest('[aria-disabled="true"]')) event.preventDefault();
  const link = event.target.closest(".link")?.querySelector("input");
  link?.select();
  // The clipboard API is missing on plain HTTP. This older way is not.
  if (link && event.target.matches("button") && document.execCommand("copy")) event.target.textContent = live?.dataset.copied ?? "";
  closeMenus(event.target.closest(menus));
});

// A fold that opens near the bottom of a phone would do so out of sight.
document.addEventListener("toggle", ({ target }) => target instanceof Element && target.matches(".fold[open]:not(.stays)") && target.scrollIntoView({ block: "nearest" }), true);

// Buttons name their own keys.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus(null);
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (event.target instanceof Element && event.target.closest(".class, #bar [open]")) return;
  if (event.key === "Enter" && event.target instanceof Element && event.target.matches("a, button, input, select, summary")) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (button instanceof HTMLElement && button.offsetParent) {
    event.preventDefault();
    button.click();
  }
});

// What has been typed for joining goes along to another language. A personal code does not, since an address stays in the history.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("#languages a");
  if (!(link instanceof HTMLAnchorElement)) return;
  const address = new URL(link.href);
  for (const field of document.querySelectorAll("input#pin, input#name")) {
    if (!(field instanceof HTMLInputElement) || !field.value) continue;
    if (field.id === "name" || field.value.replace(/\P{Nd}/gu, "").length <= 6) address.searchParams.set(field.id, field.value);
  }
  link.href = address.href;
});

// The count of a class list's names follows its ticks.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof Element) || !target.matches(".pasted [type=checkbox]")) return;
  const title = document.querySelector("[data-ticked]");
  const count = String(document.querySelectorAll(".pasted :checked").length);
  if (title) title.textContent = title.getAttribute("data-ticked")?.replace("{count}", count) ?? "";
  document.getElementById("left-out")?.remove();
});
