/** The calendar of the deals of the day, at the table and in the statistics. */

import { dateIn } from "../common/calendar.js";
import { find, make, setAttribute, setText } from "../common/dom.js";
import { daysOn, monthOf, monthsOn, weekOf, weeksOf } from "./month.js";

/** @import { Calendar } from "../common/types.js" */

/** Where each key leads from a day. @type {Record<string, (day: string) => string | undefined>} */
const KEYS = {
  ArrowLeft: (day) => daysOn(day, -1),
  ArrowRight: (day) => daysOn(day, 1),
  ArrowUp: (day) => daysOn(day, -7),
  ArrowDown: (day) => daysOn(day, 7),
  Home: (day) => weekOf(day)[0],
  End: (day) => weekOf(day)[6],
  PageUp: (day) => monthsOn(day, -1),
  PageDown: (day) => monthsOn(day, 1),
};

const NO_RUN = { today: "", is_today_done: false, current: 0, longest: 0 };
const NO_DAYS = { run: NO_RUN, first: "", done: [], lists: {} };

export class DealCalendar extends HTMLElement {
  /** @type {Calendar} */
  #days = NO_DAYS;
  #chosen = "";

  constructor() {
    super();
    this.addEventListener("click", (event) => this.#press(event));
    this.addEventListener("keydown", (event) => this.#type(event));
  }

  connectedCallback() {
    const month = /[?&]month=(\d{4}-(?:0[1-9]|1[0-2]))\b/.exec(location.search)?.[1];
    if (this.dataset.days) this.show(JSON.parse(this.dataset.days), month && `${month}-01`);
  }

  /**
   * @param {Calendar} days
   * @param {string} [day] the one to choose, in place of the last chosen or today
   */
  show(days, day = this.#chosen || days.run.today) {
    this.#days = days;
    const figures = { current: days.run.current, longest: days.run.longest, all: days.done.length };
    for (const [name, figure] of Object.entries(figures)) {
      setText(find(`[data-run="${name}"]`, this), String(figure));
    }
    const hadFocus = find("table", this).contains(document.activeElement);
    this.#chosen = "";
    this.#choose(day);
    if (hadFocus) this.focusDay();
  }

  focusDay() {
    find('[aria-selected="true"] > button', this).focus();
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const { target, detail } = event;
    // A deal can have scrolled or opened under the second half of a double-click.
    if (detail > 1) event.preventDefault();
    const button = target instanceof Element && target.closest("button");
    if (!button || button.matches('[aria-disabled="true"]')) return;
    const { turn, day = "" } = button.dataset;
    this.#choose(turn ? monthsOn(this.#chosen, Number(turn)) : day);
    // Enter, or a screen reader's press, goes on to the day's deals.
    if (day && !detail) find("[data-usual]", this).focus();
    else if (day) find(".deals", this).scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const { target, key, altKey, ctrlKey, metaKey } = event;
    const from = target instanceof HTMLElement && target.dataset.day;
    const day = from && !altKey && !ctrlKey && !metaKey && KEYS[key]?.(from);
    if (!day) return;
    event.preventDefault();
    this.#choose(day);
    this.focusDay();
  }

  /** @param {string} wanted the nearest day that is open is taken */
  #choose(wanted) {
    const { first, run } = this.#days;
    const [, day = first] = [first, wanted, run.today].sort();
    if (monthOf(day) !== monthOf(this.#chosen)) this.#drawMonth(monthOf(day));
    this.#chosen = day;
    for (const button of this.querySelectorAll("button[data-day]")) {
      const isChosen = button.getAttribute("data-day") === day;
      setAttribute(button, "tabindex", isChosen ? "0" : "-1");
      button.parentElement?.setAttribute("aria-selected", String(isChosen));
    }
    this.#drawDeals(day);
  }

  /** @param {string} month */
  #drawMonth(month) {
    const { first, run } = this.#days;
    setText(find("#month-title", this), dateIn(month, { month: "long", year: "numeric" }));
    setAttribute(find('[data-turn="-1"]', this), "aria-disabled", `${month === monthOf(first)}`);
    setAttribute(find('[data-turn="1"]', this), "aria-disabled", `${month === monthOf(run.today)}`);
    const headings = weekOf(run.today).map((day) => {
      const heading = make("th", "", dateIn(day, { weekday: "short" }).replace(".", ""));
      return Object.assign(heading, { scope: "col", abbr: dateIn(day, { weekday: "long" }) });
    });
    find("thead", this).replaceChildren(make("tr", "", ...headings));
    const rows = weeksOf(month).map((week) =>
      week.map((day) => make("td", "", monthOf(day) === month ? this.#dayButton(day) : "")),
    );
    find("tbody", this).replaceChildren(...rows.map((cells) => make("tr", "", ...cells)));
  }

  /** @param {string} day */
  #dayButton(day) {
    const { first, run, done, lists } = this.#days;
    const button = make("button", "", String(Number(day.slice(8))));
    const isTried = Object.values(lists).some(({ results }) => day in results);
    const mark = done.includes(day) ? "won" : isTried ? "unfinished" : undefined;
    button.type = "button";
    button.disabled = day < first || day > run.today;
    if (!button.disabled) button.dataset.day = day;
    if (day === run.today) button.setAttribute("aria-current", "date");
    this.#mark(button, dateIn(day, { dateStyle: "long" }), button.disabled ? undefined : mark);
    return button;
  }

  /** @param {string} day */
  #drawDeals(day) {
    const title = find("#day-title", this);
    const { today = "", earlier = "" } = title.dataset;
    const date = dateIn(day, { day: "numeric", month: "long" });
    setText(title, day === this.#days.run.today ? today : earlier.replace("%", date));
    for (const link of this.querySelectorAll("a")) {
      const key = link.dataset.list ?? "";
      const { settings, results, is_usual } = this.#days.lists[key] ?? {};
      const isHere = key.split("/")[0] === this.dataset.game;
      link.toggleAttribute("data-here", isHere);
      link.toggleAttribute("data-usual", isHere && is_usual === true);
      const language = new URLSearchParams(link.search).get("lang");
      link.search = String(
        new URLSearchParams({ day, ...settings, ...(language && { lang: language }) }),
      );
      this.#mark(link, link.dataset.name ?? "", results?.[day]);
    }
  }

  /**
   * Gives an element the sign and the words that the key has for a result.
   * @param {HTMLElement} element
   * @param {string} name
   * @param {string} [result]
   */
  #mark(element, name, result) {
    const key = result && find(`[data-mark="${result}"]`, this);
    element.className = result ?? "";
    element.setAttribute("aria-label", key ? `${name}: ${key.textContent}` : name);
    element.querySelector("svg")?.remove();
    if (key) element.append(find("svg", key).cloneNode(true));
  }
}

customElements.define("deal-calendar", DealCalendar);
