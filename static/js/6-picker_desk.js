// Shows only the desk's options that apply, and keeps the line that sums them up true.

/** @param {HTMLElement} field */
const controlOf = (field) => /** @type {HTMLInputElement | HTMLSelectElement} */ (field.querySelector("input, select"));

/** @param {HTMLElement} field */
function words(field) {
  const [control, label] = [controlOf(field), field.querySelector("label span")?.textContent ?? undefined];
  if (control instanceof HTMLInputElement) return control.type === "number" ? `${label} ${control.value}` : label;
  const choice = control.selectedOptions[0]?.text;
  return field.dataset.option === "setter" ? `${label} ${choice}` : choice;
}

/** @param {Element} form */
function follow(form) {
  const way = /** @type {HTMLInputElement | HTMLSelectElement} */ (form.querySelector("[name=way]"));
  const said = [way instanceof HTMLSelectElement ? way.selectedOptions[0].text : way.dataset.title];
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-ways]"))) {
    part.toggleAttribute("data-off", !part.dataset.ways?.split(" ").includes(way.value));
  }
  /** @type {Map<string | undefined, string | undefined>} */
  const values = new Map();
  const level = form.querySelector(`[name="${way.value}-level"]`);
  const written = /** @type {HTMLInputElement | null} */ (form.querySelector(`[name="${way.value}-puzzle"]`))?.value;
  const puzzles = level instanceof HTMLSelectElement && level.value !== "none" && !written;
  for (const field of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-option]"))) {
    const { option, when, values: needed = "", unsaid } = field.dataset;
    if (!values.has(option)) values.set(option, field.dataset.default);
    field.hidden = (Boolean(when) && !needed.split(" ").includes(values.get(when) ?? "")) || field.dataset.only === (puzzles ? "games" : "puzzles");
    if (field.hidden || "off" in field.dataset || (option === "level" && written)) continue;
    values.set(option, controlOf(field).value);
    if (controlOf(field).value !== unsaid) said.push(words(field));
  }
  const [summary, text] = [form.querySelector(`.summary[data-ways="${way.value}"]`), said.join(" · ")];
  if (summary && summary.textContent !== text) summary.textContent = text;
}

const followAll = () => document.querySelectorAll("#picker form").forEach(follow);

for (const event of ["input", "change", "htmx:after:swap"]) document.addEventListener(event, followAll);
followAll();

// Homework that has been set comes into view, and its date is not offered again.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.response?.status !== 200 || ctx.request.method !== "POST" || ctx.request.body.get("way") !== "homework") return;
  for (const due of document.querySelectorAll("#picker [name=homework-due]")) /** @type {HTMLInputElement} */ (due).value = "";
  document.querySelector(".just-set")?.scrollIntoView({ block: "center" });
});
