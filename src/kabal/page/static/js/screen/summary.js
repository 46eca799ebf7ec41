/** Puts a win, and what was special about it, in words. */

import { today } from "../common/calendar.js";
import { find, make, setText } from "../common/dom.js";
import { _, ngettext, pointsText, timeText } from "../common/words.js";

/** @import { Rival, State, Victory } from "../common/types.js" */
/** @import { Session } from "../session/session.js" */

const dialog = find("#victory");

/**
 * @param {Session} session
 * @param {Victory | null} merits null while the host has not told them
 */
export function fillSummary(session, merits) {
  const { state } = session;
  const { score, elapsed_ms, view, helped, par, scoring } = state;
  const headline = merits ? headlineOf(merits, state) : "";
  setText(part("headline"), headline);
  dialog.classList.toggle("special", Boolean(headline));
  const total = score.points + score.time_penalty + score.time_bonus;
  fillTile("time", Math.floor(elapsed_ms / 1000), timeText, merits?.seconds);
  fillTile("moves", view.move_count, String, merits?.moves, par ? _("Par {par}", { par }) : "");
  fillTile("total", total, pointsText, merits?.score);
  const lines = merits ? linesOf(merits).filter(Boolean) : [];
  part("merits").replaceChildren(...lines.map((line) => make("p", "", line)));
  const unaided = _("Won without help. Hints and Undo are free.");
  setText(part("help"), helped ? _("Won with help, so it sets no records.") : unaided);
  const receipt = _("{points} points from play, {penalty} for time, +{bonus} bonus.", {
    points: pointsText(score.points),
    penalty: pointsText(score.time_penalty),
    bonus: score.time_bonus,
  });
  setText(part("receipt"), scoring === "timed" ? receipt : "");
  part("review-cost").hidden = helped;
}

/** @param {string} name */
function part(name) {
  return find(`[data-part="${name}"]`, dialog);
}

/**
 * @param {string} name
 * @param {number} figure
 * @param {(figure: number) => string} spell
 * @param {Rival | null | undefined} rival
 * @param {string} [aim]
 */
function fillTile(name, figure, spell, rival, aim = "") {
  const tile = find(`[data-tile="${name}"]`, dialog);
  const best = rival ? spell(rival.best) : "";
  const notes = {
    beaten: [_("New record"), _("Was {best}", { best })],
    equalled: [_("Ties your best")],
    stands: [_("Best {best}", { best })],
  };
  setText(part(name), spell(figure));
  setText(find(".notes", tile), [...(rival ? notes[rival.outcome] : []), aim].join("\n").trim());
  tile.classList.toggle("record", rival?.outcome === "beaten");
}

/**
 * @param {Victory} merits
 * @param {State} state
 */
function headlineOf({ headline, streak }, { day }) {
  return {
    first: _("Your first win in {game}", { game: dialog.dataset.title ?? "" }),
    "first-in-variant": _("Your first win with these rules"),
    "first-unaided": _("Your first win without help"),
    "under-par": _("You beat par"),
    records: _("New records"),
    time: _("Your fastest win"),
    moves: _("Your fewest moves"),
    score: _("Your best score"),
    par: _("Right on par"),
    daily: day === today() ? _("Today’s deal is done") : _("Another day’s deal is done"),
    streak: _("{count} wins in a row", { count: streak }),
    plain: "",
  }[headline];
}

/** @param {Victory} merits */
function linesOf(merits) {
  const { headline, under_par, repeats, next_grade } = merits;
  const under = ngettext(
    "{count} move fewer than the shortest win we knew of.",
    "{count} moves fewer than the shortest win we knew of.",
    under_par ?? 0,
  );
  const onPar = under_par === 0 ? _("We know of no shorter win than yours.") : "";
  return [
    under_par ? under : onPar,
    streakText(merits, headline === "streak"),
    repeats === "deal" ? _("You have won this deal before, so it adds no win.") : "",
    repeats === "game" ? _("This game was won before, and only that win counts.") : "",
    next_grade === "medium" ? _("Next up: a medium deal.") : "",
    next_grade === "hard" ? _("Next up: a hard deal.") : "",
  ];
}

/**
 * @param {Victory} merits
 * @param {boolean} isHeadline
 */
function streakText({ streak, best_streak: best }, isHeadline) {
  const values = { count: streak, best };
  if (streak < 2) return "";
  if (isHeadline && streak > best) return _("That is your longest streak.");
  if (isHeadline) return _("Your longest streak is {best}.", values);
  if (streak > best) return _("{count} wins in a row, your best yet.", values);
  return _("{count} wins in a row. Your best is {best}.", values);
}
