// Stands in for :has(). Each --has-NAME: "selector" that the styles declare on :root
// gives the root the class has-NAME while the page holds a match. It runs in the head,
// and observers are called before a paint, so no page is ever drawn without its classes.

{
  const { classList } = document.documentElement;
  const [sheet] = [...document.styleSheets].filter(({ href }) => /\/(app|full)\.css$/.test(href || "")); // an extension may have added its own
  const selectors = new Map();

  for (const rule of sheet.cssRules) {
    if (!(rule instanceof CSSStyleRule) || rule.selectorText !== ":root") continue;
    for (const name of rule.style) {
      if (name.startsWith("--has-")) selectors.set(name.slice(2), rule.style.getPropertyValue(name).trim().slice(1, -1));
    }
  }

  const mirror = () => {
    for (const [name, selector] of selectors) {
      if (classList.contains(name) !== Boolean(document.querySelector(selector))) classList.toggle(name);
    }
  };

  new MutationObserver(mirror).observe(document, { subtree: true, childList: true, attributeFilter: ["class", "id"] });
  document.addEventListener("change", mirror); // for :checked
  classList.add("mirrored");
}
