// Has a due date shown and read in the teacher's own time zone.

/**
 * Returns a date as a field of the type datetime-local has it.
 * @param {Date} date
 */
const asTyped = (date) => new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** @type {WeakMap<Element, string>} The instant that each field was last filled with. */
const filled = new WeakMap();

function fill() {
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input[data-instant]"))) {
    const { instant = "" } = field.dataset;
    if (filled.get(field) !== instant) field.value = asTyped(new Date(instant));
    filled.set(field, instant);
  }
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { method, body } = ctx.request;
  if (method !== "POST" || !body.has("zone")) return;
  body.set("zone", new Intl.DateTimeFormat().resolvedOptions().timeZone);
  const typed = String(body.get("homework-due"));
  const due = new Date(typed);
  // A time that the clocks skip is left for the server to refuse.
  if (!Number.isNaN(due.getTime()) && asTyped(due) === typed) body.set("instant", due.toISOString());
});

document.addEventListener("htmx:after:swap", fill);
fill();
