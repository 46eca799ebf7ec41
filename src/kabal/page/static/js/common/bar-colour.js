/** Gives the browser's own bars the colour of the page's. It imports nothing, so as to run early. */

const root = document.documentElement;

function follow() {
  const colour = getComputedStyle(root).getPropertyValue("--bar").trim();
  document.querySelector('[name="theme-color"]')?.setAttribute("content", colour);
}

follow();
new MutationObserver(follow).observe(root, { attributeFilter: ["data-theme", "data-surface"] });
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow);
