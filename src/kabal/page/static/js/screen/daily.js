/** The deal of the day at the table: its button, its line in a win's summary, and its dialog. */

import { dateText, today } from "../common/calendar.js";
import { find, setAttribute, setText } from "../common/dom.js";
import { say } from "../common/toast.js";
import { _, ngettext } from "../common/words.js";
import { ask } from "../session/transport.js";

/** @import { RunOfDays } from "../common/types.js" */
/** @import { DealCalendar } from "../daily/calendar.js" */
/** @import { Session } from "../session/session.js" */

const button = find('[data-action="daily"]');
const line = find("#victory-daily");
/** @type {HTMLDialogElement} */
const dialog = find("#calendar");
/** @type {DealCalendar} */
const calendar = find("deal-calendar");

/** @type {RunOfDays | null} */
let run = null;
/** @type {Promise<RunOfDays | null> | undefined} */
let lastQuestion;
/** What the run was last asked for. It can change only with this, or away from this page. */
let askedFor = "";

/** @param {Session} session */
export function followDays(session) {
  const askAgain = () => {
    askedFor = "";
    if (!document.hidden) showDays(session);
  };
  for (const event of ["kabal:synced", "focus", "visibilitychange"]) {
    addEventListener(event, askAgain);
  }
  // The calendar opens over the summary, so that closing it leads back there.
  find("button", line).addEventListener("click", () => openCalendar(session.state.day));
  dialog.addEventListener("click", (event) => playHere(session, event));
}

/** @param {Session} session */
export async function showDays(session) {
  const { id, day, view } = session.state;
  const occasion = `${today()} ${id} ${view.status === "won"}`;
  if (!id || occasion === askedFor) return;
  askedFor = occasion;
  const wonDay = view.status === "won" ? day : null;
  if (!wonDay) line.hidden = true;
  const question = ask("days", { today: today() }).catch(() => null);
  lastQuestion = question;
  const answer = await question;
  if (question !== lastQuestion) return;
  if (!answer) {
    askedFor = "";
    return;
  }
  run = answer;
  showRun(answer, wonDay);
  if (dialog.open) fillCalendar().catch(() => {});
}

/**
 * Deals today's deal, unless it is done or on the table. Then the calendar has more to offer.
 * @param {Session} session
 */
export async function pressDaily(session) {
  showDays(session);
  await lastQuestion;
  const isDone = run?.today === today() && run.is_today_done;
  if (isDone || session.state.day === today()) openCalendar();
  else session.replaceGame("new", { query: `day=${today()}` });
}

/** @param {string | null} [day] the one to choose, if not today */
export async function openCalendar(day) {
  try {
    await fillCalendar(day ?? today());
    if (!dialog.open) dialog.showModal();
    calendar.focusDay();
  } catch (error) {
    say(/** @type {Error} */ (error).message);
  }
}

/** @param {string} [day] the one to choose */
async function fillCalendar(day) {
  // The script comes second, as a browser may not try again to import what once failed.
  const days = await ask("calendar", { today: today() });
  await import("../daily/calendar.js");
  calendar.show(days, day);
}

/**
 * @param {RunOfDays} answer
 * @param {string | null} wonDay the day whose deal lies won on the table
 */
function showRun({ is_today_done: isDone, current }, wonDay) {
  const name = isDone ? _("Deal of the day: done") : _("Deal of the day: not done yet");
  button.toggleAttribute("data-done", isDone);
  setAttribute(button, "aria-label", name);
  setAttribute(button, "title", name);
  if (!wonDay) return;
  line.hidden = false;
  const text =
    current > 1
      ? ngettext(
          "Deal of the day: {count} day in a row",
          "Deal of the day: {count} days in a row",
          current,
        )
      : _("The deal for {day} is done", { day: dateText(wonDay) });
  setText(find("span", line), text);
}

/**
 * Follows a link to this table's own game without loading the page again.
 * @param {Session} session
 * @param {MouseEvent} event
 */
function playHere(session, event) {
  const link = event.target instanceof Element && event.target.closest("a[data-here]");
  if (!(link instanceof HTMLAnchorElement)) return;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  dialog.close();
  const query = new URLSearchParams(link.search);
  // At a table, a switch that is left out would stay on.
  for (const name in session.state.settings) if (!query.has(name)) query.set(name, "off");
  session.replaceGame("new", { query: String(query) });
}
