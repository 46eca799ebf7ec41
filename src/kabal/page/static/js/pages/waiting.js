/** Shows the statistics that the device renders. Links among them spare Python a new start. */

import { find, make } from "../common/dom.js";
import { HOST, ROOT, VERSION } from "../common/site.js";
import { ask, Refusal } from "../session/transport.js";

const STATISTICS = /^[^/]+\/statistics\/?$/;
const RELOADED = "kabal-statistics-reloaded";

/** The path and query of what is shown, or on its way. */
let wanted = "";

history.scrollRestoration = "manual";
show();
addEventListener("popstate", () => (addressOf(location) === wanted ? scrollBack() : show()));
addEventListener("pageshow", ({ persisted }) => persisted && show());
addEventListener("pagehide", noteScroll);

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  noteScroll();
  // The page's own messages are in one language, so another needs a new page.
  if (link.hreflang || !STATISTICS.test(link.pathname.slice(ROOT.length))) return;
  event.preventDefault();
  if (link.href !== location.href) history.pushState(null, "", link.href);
  show(link);
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || !form.dataset.gameId) return;
  event.preventDefault();
  const { game, gameId, table = ROOT } = form.dataset;
  const replay = !submitter?.hasAttribute("formaction");
  // A double-click must not deal twice.
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  try {
    await ask(`${game}/take-up`, { game_id: gameId, replay });
    location.assign(table);
  } catch (error) {
    form.removeAttribute("aria-busy");
    tell(error, /** @type {Element} */ (form.closest("li")));
  }
});

/** @param {HTMLAnchorElement} [link] the one that was followed */
async function show(link) {
  const address = addressOf(location);
  wanted = address;
  try {
    const { html } = await ask("page", { address, root: ROOT, version: VERSION, host: HOST });
    if (address === wanted) swap(new DOMParser().parseFromString(html, "text/html"), link);
  } catch (error) {
    if (address !== wanted) return;
    if (error instanceof Refusal && error.status === 404 && !history.state?.[RELOADED]) {
      // The server has become the host again, and renders the page itself.
      history.replaceState({ [RELOADED]: true }, "");
      location.reload();
    } else {
      document.getElementById("wait")?.remove();
      tell(error, find("main"));
    }
  }
}

/**
 * @param {Document} page
 * @param {HTMLAnchorElement} [link]
 */
function swap(page, link) {
  const nameOf = (/** @type {Element} */ it) => it.getAttribute("aria-label") ?? it.textContent;
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.body.className = page.body.className;
  // The icons' copies stay, as they are put in only once.
  document.body.replaceChildren(
    ...page.body.childNodes,
    ...document.querySelectorAll("body > svg"),
  );
  scrollBack();
  if (!link) return;
  const target = hashTarget();
  const twin = [...(target ?? document).querySelectorAll("a")].find(
    (each) => nameOf(each) === nameOf(link),
  );
  const focused = twin ?? target ?? find("h1");
  if (!twin) focused.tabIndex = -1;
  focused.focus({ preventScroll: true });
}

function noteScroll() {
  history.replaceState({ ...history.state, top: scrollY }, "");
}

function scrollBack() {
  const top = history.state?.top;
  const target = hashTarget();
  if (target && top === undefined) target.scrollIntoView({ behavior: "instant" });
  else scrollTo({ top: top ?? 0, behavior: "instant" });
}

function hashTarget() {
  return document.getElementById(location.hash.slice(1));
}

/** @param {Location} place */
function addressOf({ pathname, search }) {
  return pathname.slice(ROOT.length) + search;
}

/**
 * @param {unknown} error
 * @param {Element} holder
 */
function tell(error, holder) {
  document.querySelector(".failure")?.remove();
  const notice = make("p", "failure", /** @type {Error} */ (error).message);
  notice.setAttribute("role", "alert");
  holder.prepend(notice);
  notice.scrollIntoView({ block: "nearest" });
}
