"""What was special about a win. It is read from the same history as the statistics."""

from dataclasses import dataclass, replace
from typing import Literal

from kabal.app.counting import Standing, history_of
from kabal.app.dealing import next_grade
from kabal.app.records import Loaded, undamaged
from kabal.app.table import Table
from kabal.engine.errors import N_, KabalError
from kabal.games import VARIANTS
from kabal.games.catalogue import GRADES, Grade, grade_of, par_of

SHORTEST_PRAISED_STREAK = 3

Headline = Literal[
    "first",
    "first-in-variant",
    "first-unaided",
    "under-par",
    "records",
    "time",
    "moves",
    "score",
    "par",
    "daily",
    "streak",
    "plain",
]


@dataclass(frozen=True, slots=True)
class Rival:
    """The best figure among the player's other wins, and how this win compares."""

    best: int
    outcome: Literal["beaten", "equalled", "stands"]


@dataclass(frozen=True, slots=True)
class Victory:
    """What there is to say about a win, beyond its own figures."""

    headline: Headline = "plain"
    repeats: Literal["deal", "game"] | None = None
    """The deal was won in an earlier game, or this game was won before an Undo."""
    seconds: Rival | None = None
    moves: Rival | None = None
    score: Rival | None = None
    under_par: int | None = None
    """By how many moves, if the win was unaided and at par or better."""
    streak: int = 0
    """The streak, if this win is its latest."""
    best_streak: int = 0
    """The longest there was without this win."""
    next_grade: Grade | None = None
    """That of the next deal, if the player's results make it harder than this one."""


def victory_of(table: Table, loaded: Loaded) -> Victory:
    """Compare a game that stands won with the player's other games of its variant."""
    record, game = loaded
    if not (game.is_won and record.revision) or record.won_at is None or record.won_ms is None:
        raise KabalError(N_("That game is not won."))
    rules, options, frame = game.deal.rules, table.options, game.frame
    standing = history_of(table.saves, rules, record.id, options.scoring).standing(record.id)
    seconds, scoring = record.elapsed_ms // 1000, record.scoring or options.scoring
    counted = record.won_ms // 1000, record.won_moves, record.won_points
    is_again = counted != (seconds, frame.move_count, frame.points)
    competes = standing.is_unaided and not is_again
    others = standing.records if is_again else standing.others
    par = par_of(rules, record.number)
    best_seconds = None if others.ms is None or scoring == "vegas" else others.ms // 1000
    # The statistics score every win by the option, so another scoring has nothing to beat.
    best_score = others.score if scoring == options.scoring else None
    victory = Victory(
        seconds=_rival(seconds, best_seconds, competes=competes),
        moves=_rival(frame.move_count, others.moves, competes=competes),
        score=_rival(standing.score, best_score, competes=competes, more_is_better=True),
        under_par=par - frame.move_count if competes and par and frame.move_count <= par else None,
    )
    if is_again:
        return replace(victory, repeats="game")
    victory = replace(
        victory,
        repeats=None if standing.is_counted else "deal",
        streak=standing.streak,
        best_streak=standing.best_streak,
        next_grade=_harder_grade(table, loaded),
    )
    is_daily = standing.is_counted and record.day is not None
    return replace(victory, headline=_first(table, loaded, standing) or _best(victory, is_daily))


def _rival(
    figure: int | None, best: int | None, *, competes: bool, more_is_better: bool = False
) -> Rival | None:
    if figure is None or best is None:
        return None
    lead = figure - best if more_is_better else best - figure
    if not competes or lead < 0:
        return Rival(best, "stands")
    return Rival(best, "beaten" if lead else "equalled")


def _first(table: Table, loaded: Loaded, standing: Standing) -> Headline | None:
    if standing.other_wins:
        return "first-unaided" if standing.is_unaided and standing.others.moves is None else None
    others = (each.key for each in VARIANTS[table.game] if each.key != loaded.record.variant)
    has_won = any(undamaged(table.saves.history(key, having="won_at")) for key in others)
    return "first-in-variant" if has_won else "first"


def _best(victory: Victory, is_daily: bool) -> Headline:
    """Pick the rarest thing that is true."""
    rivals: dict[Headline, Rival | None]
    rivals = {"time": victory.seconds, "moves": victory.moves, "score": victory.score}
    records = [name for name, rival in rivals.items() if rival and rival.outcome == "beaten"]
    claims: dict[Headline, object] = {
        "under-par": victory.under_par,
        "records": len(records) > 1,
        **dict.fromkeys(records, True),
        "par": victory.under_par == 0,
        "daily": is_daily,
        "streak": victory.streak >= SHORTEST_PRAISED_STREAK,
    }
    return next((name for name, holds in claims.items() if holds), "plain")


def _harder_grade(table: Table, loaded: Loaded) -> Grade | None:
    record, rules = loaded.record, loaded.game.deal.rules
    grade = grade_of(rules, record.number)
    if table.options.dealing != "adaptive" or grade is None or record.day:
        return None
    coming = next_grade(table.saves, rules)
    return coming if coming and GRADES.index(coming) > GRADES.index(grade) else None
