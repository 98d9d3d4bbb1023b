// The heist's map is the same for everybody. This marks the player's own blocks
// on it, and makes a tap claim a block or give it back.

const mine = () => document.getElementById("claims")?.dataset.blocks?.split(" ");

function mark() {
  for (const block of document.querySelectorAll("#map [data-mine]")) block.removeAttribute("data-mine");
  for (const n of mine() ?? []) document.getElementById(`b${n}`)?.setAttribute("data-mine", "");
}

document.addEventListener("click", ({ target }) => {
  const block = target instanceof Element && target.closest("#map li");
  const form = block && document.querySelector(block.matches("[data-mine]") ? "form[id^=release-]" : "form[id^=claim-]");
  if (!(form instanceof HTMLFormElement) || !block) return;
  const button = Object.assign(document.createElement("button"), { name: "value", value: block.id.slice(1), hidden: true });
  form.append(button);
  button.click();
  button.remove();
});

document.addEventListener("htmx:after:swap", mark);
mark();
