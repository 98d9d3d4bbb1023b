// Builds a code from pegs, by tap or by keyboard. The form's text field holds
// the draft.

/** Stands for an empty slot in the field. The server ignores it, as any space. */
const hole = " ";

/** @type {WeakMap<HTMLInputElement, number>} */
const cursors = new WeakMap();
/** Whether the last key or click built the draft, so that Enter means "send it". */
let typing = false;

function find() {
  const field = document.querySelector("[data-draft]");
  const slots = [...document.querySelectorAll(".slots button")];
  if (!(field instanceof HTMLInputElement) || slots.length === 0) return undefined;
  const pegs = slots.map((_, i) => field.value[i] ?? hole);
  const { slot = "", empty = "", repeated = "" } = field.dataset;
  return { field, slots, pegs, words: { slot, empty, repeated }, cursor: cursors.get(field) ?? 0 };
}

function draw() {
  const pad = find();
  pad?.slots.forEach((slot, i) => {
    const peg = pad.pegs[i].trim();
    if (slot.textContent !== peg) slot.textContent = peg;
    slot.className = peg && `p${peg}`;
    slot.setAttribute("aria-label", pad.words.slot.replace("{place}", String(i + 1)).replace("{peg}", peg || pad.words.empty));
    if (i === pad.cursor) slot.setAttribute("aria-current", "true");
    else slot.removeAttribute("aria-current");
  });
}

/**
 * Changes the draft. The cursor is past the last slot once all are filled.
 * @param {(pegs: string[], cursor: number) => number} change returns the new cursor
 */
function edit(change) {
  const pad = find();
  if (!pad || pad.field.closest("[data-overdue]")) return;
  cursors.set(pad.field, Math.max(0, Math.min(change(pad.pegs, pad.cursor), pad.pegs.length)));
  pad.field.value = pad.pegs.join("").trimEnd();
  draw();
  document.dispatchEvent(new Event("guessroom:reveal"));
  const spoken = document.getElementById("spoken");
  if (spoken) spoken.textContent = pad.field.value && pad.pegs.map((peg) => peg.trim() || pad.words.empty).join(", ");
}

/** @param {string} peg */
function place(peg) {
  edit((pegs, cursor) => {
    if (cursor === pegs.length) return cursor;
    pegs[cursor] = peg;
    const next = [pegs.indexOf(hole, cursor), pegs.indexOf(hole)].find((i) => i >= 0);
    return next ?? pegs.length;
  });
}

function erase() {
  edit((pegs, cursor) => {
    if ((pegs[cursor] ?? hole) === hole) cursor = Math.max(0, cursor - 1);
    pegs[cursor] = hole;
    return cursor;
  });
}

document.addEventListener("click", ({ target, detail }) => {
  const button = target instanceof Element && target.closest("button"); // a browser's translator wraps its text
  if (!button) return;
  if (button.dataset.peg) place(button.dataset.peg);
  else if (button.matches("[data-delete]")) erase();
  else if (button.matches(".slots button")) edit(() => find()?.slots.indexOf(button) ?? 0);
  else return;
  // A click leaves the focus on its button, but Enter is not meant to press that again.
  if (detail > 0) typing = true;
});

document.addEventListener("keydown", (event) => {
  const target = document.activeElement;
  const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key; // the digit row, whatever its layout types
  const pad = find();
  if (!pad || event.altKey || event.ctrlKey || event.metaKey || !(target instanceof Element)) return;
  if (target.matches("input, select") || target.closest(".class") || !pad.field.form?.offsetParent) return;
  const sends = key === "Enter" && (typing || !target.matches("a, button, summary"));
  typing = true;
  if (document.querySelector(`[data-peg="${CSS.escape(key)}"]`)) place(key);
  else if (key === "Backspace" || key === "Delete") erase();
  else if (key === "ArrowLeft") edit((_, cursor) => cursor - 1);
  else if (key === "ArrowRight") edit((_, cursor) => cursor + 1);
  else if (sends) event.repeat || /** @type {HTMLElement} */ (pad.field.form.querySelector("[data-submit]")).click();
  else return void (typing = false);
  event.preventDefault();
});

// A guess that is already on the board would be wasted, so it takes a second try.
let warned = "";

document.addEventListener("htmx:config:request", (event) => {
  const guess = find()?.field.value;
  const played = [...document.querySelectorAll("#mine .pegs:not(.slots), #shared .pegs")].map((row) => row.textContent?.replace(/\s/g, ""));
  if (event.defaultPrevented || !event.detail.ctx.sourceElement.querySelector("[data-draft]") || !guess || guess === warned || !played.includes(guess)) return;
  warned = guess;
  event.preventDefault();
  document.dispatchEvent(new CustomEvent("guessroom:say", { detail: find()?.words.repeated }));
});

// A proposal's field outlives its move, so it is emptied here.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const sent = ctx.response?.status === 200 && ctx.request.method === "POST";
  if (sent && ctx.request.body.get("value") === find()?.field.value) edit((pegs) => (pegs.fill(hole), 0));
});

// A draft outlasts a reload or a change of language, unless the browser keeps nothing.
const seat = /seat=\d+/.exec(document.getElementById("live")?.dataset.socket ?? "");
const draftKey = () => `${location.pathname} ${seat} ${find()?.field.id}`;

addEventListener("pagehide", () => {
  try {
    const draft = find()?.field.value;
    if (draft) sessionStorage.setItem("draft", JSON.stringify({ [draftKey()]: draft }));
  } catch {
    return;
  }
});

/** @returns {string} */
function recall() {
  try {
    const drafts = JSON.parse(sessionStorage.getItem("draft") ?? "{}");
    sessionStorage.removeItem("draft");
    return drafts[draftKey()] ?? "";
  } catch {
    return "";
  }
}

const kept = recall();
if (kept && find()?.field.value === "") {
  edit((pegs) => {
    pegs.splice(0, kept.length, ...kept);
    return kept.length;
  });
}

document.addEventListener("htmx:after:swap", draw);
draw();
