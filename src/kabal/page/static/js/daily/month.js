/** Arithmetic on days such as "2026-05-17", and the weeks of a month. */

const DAY_MS = 86_400_000;
const MONDAY = 1;

/** @typedef {{firstDay: number}} WeekInfo */

/**
 * @param {string} day
 * @param {number} count
 */
export function daysOn(day, count) {
  return spelled(Date.parse(day) + count * DAY_MS);
}

/**
 * Keeps the day of the month, or takes the last of a month that is too short.
 * @param {string} day
 * @param {number} count
 */
export function monthsOn(day, count) {
  const same = new Date(day);
  const month = same.getUTCMonth() + count;
  const last = new Date(day).setUTCMonth(month + 1, 0);
  return spelled(Math.min(same.setUTCMonth(month), last));
}

/** @param {string} day */
export function monthOf(day) {
  return day.slice(0, 7);
}

/** @param {string} day */
export function weekOf(day) {
  const start = daysOn(day, -((new Date(day).getUTCDay() + 7 - firstWeekday()) % 7));
  return Array.from({ length: 7 }, (_none, index) => daysOn(start, index));
}

/** @param {string} month such as "2026-05" */
export function weeksOf(month) {
  const weeks = [0, 1, 2, 3, 4, 5].map((week) => weekOf(daysOn(`${month}-01`, 7 * week)));
  return weeks.filter((week) => week.some((day) => monthOf(day) === month));
}

/** The browser's region decides, unless the player has chosen another language than it has. */
function firstWeekday() {
  const { lang, dataset } = document.documentElement;
  const tag = navigator.language.startsWith(`${lang}-`) ? navigator.language : dataset.dates;
  /** @type {Intl.Locale & {getWeekInfo?: () => WeekInfo, weekInfo?: WeekInfo}} */
  const locale = new Intl.Locale(tag ?? lang);
  return (locale.getWeekInfo?.() ?? locale.weekInfo)?.firstDay ?? MONDAY;
}

/** @param {number} milliseconds */
function spelled(milliseconds) {
  return new Date(milliseconds).toISOString().slice(0, 10);
}
