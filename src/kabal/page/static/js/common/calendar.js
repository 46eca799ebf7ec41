/** The player's own date, and dates in words. */

export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * @param {string} day such as "2026-05-17"
 * @param {"numeric"} [year]
 */
export function dateText(day, year) {
  const locale = document.documentElement.dataset.dates;
  const date = new Date(day);
  return date.toLocaleDateString(locale, { day: "numeric", month: "short", year, timeZone: "UTC" });
}
