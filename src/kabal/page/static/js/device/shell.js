/** On a static site, shows the right page until the service worker is there to do so. */

{
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const root = new URL(".", script.src).pathname;
  const address = new URL(location.href);
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const { background } = document.documentElement.style;
  /** @param {Element} link */
  const arrival = (link) =>
    new Promise((resolve) => {
      for (const outcome of ["load", "error"]) link.addEventListener(outcome, resolve);
    });

  readProfile(root).then(async (profile = {}) => {
    const file = pageFile(address, root, profile) ?? storedFile("problem", address, profile);
    const response = await fetch(root + file);
    // A copy of this script that has outlived its version in the browser's cache.
    if (response.status === 404) {
      const fresh = await (await fetch(script.src, { cache: "reload" })).text();
      if (!fresh.includes(SITE.version)) return location.reload();
    }
    const page = filledIn(await response.text(), root, profile);
    await parsed;
    // The one way to have a whole page parsed, scripts and all, at this address.
    document.open();
    document.write(page);
    document.close();
    // A written page does not wait for its styles before it is drawn.
    const { style } = document.documentElement;
    Object.assign(style, { visibility: "hidden", background });
    const sheets = [...document.querySelectorAll('link[rel="stylesheet"]')];
    await Promise.all(sheets.map(arrival));
    style.visibility = style.background = "";
  });
}
