// Ends app.js, and runs its files. Unless the browser is new enough, the other scripts
// have loaded and every file starts, the page stays the one without scripts: its text
// fields show and its forms are plain posts.

const root = document.documentElement;

// Of all that play needs, these came last: one to Chrome, the other to Safari, along
// with a submit event that names its button.
const newEnough = CSS.supports("aspect-ratio: 1") && CSS.supports("selector(:focus-visible)");

if (newEnough && typeof htmx !== "undefined" && root.classList.contains("mirrored")) {
  root.classList.add("scripted"); // first, because some files measure the page
  for (const script of scripts) {
    try {
      script();
    } catch (error) {
      console.error(error);
      root.classList.remove("scripted");
    }
  }
}

if (root.classList.contains("scripted")) {
  document.body.removeAttribute("hx-ignore");
  htmx.process(document.body);
}
