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
  return dateIn(day, { day: "numeric", month: "short", year });
}

/**
 * @param {string} day or a month, such as "2026-05"
 * @param {Intl.DateTimeFormatOptions} style
 */
export function dateIn(day, style) {
  const locale = document.documentElement.dataset.dates;
  return new Date(day).toLocaleDateString(locale, { ...style, timeZone: "UTC" });
}
