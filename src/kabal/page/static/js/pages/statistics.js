/** Has the statistics told in this browser's time, and warns before a review that costs. */

// Not a module, so that it runs before anything is drawn and the wrong day never shows.
if (document.documentElement.dataset.host === "server") {
  const now = new Date();
  const east = -now.getTimezoneOffset();
  const day = new Date(now.getTime() + east * 60_000).toISOString().slice(0, 10);
  const reading = `${day}|${east}`;
  const cookie = `kabal_clock=${reading}|${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const isTold = () => document.cookie.split("; ").includes(cookie);
  if (!isTold()) {
    // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no other way
    document.cookie = `${cookie}; SameSite=Lax`;
    if (isTold() && document.currentScript?.dataset.clock !== reading) {
      document.documentElement.style.visibility = "hidden";
      location.reload();
    }
  }
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const button = target.closest("[data-review]");
  const dialog = document.querySelector("dialog");
  const link = dialog?.querySelector("a");
  if (!dialog || !link) return;
  if (target.closest("a") === link) dialog.close();
  if (!(button instanceof HTMLElement)) return;
  link.href = button.dataset.review ?? "";
  for (const text of dialog.querySelectorAll("p")) {
    text.hidden = text.dataset.case !== button.dataset.case;
  }
  dialog.showModal();
});
