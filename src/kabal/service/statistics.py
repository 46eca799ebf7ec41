"""What a player's games add up to. It is read from the rows' figures, with no game replayed."""

from collections.abc import Iterable, Iterator
from datetime import date
from math import inf
from typing import Literal, NamedTuple

from kabal.engine.scoring import Scoring, score
from kabal.store.history import PastGame

Result = Literal["won", "helped", "playing", "unfinished"]
WINS: tuple[Result, ...] = ("won", "helped")


class Entry(NamedTuple):
    """A game in which a move was made."""

    game: PastGame
    result: Result
    is_repeat: bool
    """The deal had been won before, so the game adds to no count and no streak."""
    score: int | None

    @property
    def is_win(self) -> bool:
        """Whether it was won, with or without help."""
        return self.result in WINS

    @property
    def when(self) -> float:
        """When it was won, or else last played."""
        return self.game.won_at or self.game.played_at


class Summary(NamedTuple):
    """The counts and records of one game with its options."""

    played: int
    won: int
    helped: int
    streak: int
    best_streak: int
    best_ms: int | None
    best_score: int | None
    fewest_moves: int | None


def entries_of(games: list[PastGame], on_table: str | None, scoring: Scoring) -> list[Entry]:
    """Judge the games of one variant, and list them with the newest first."""
    first_peek = _earliest((game.cards, game.peeked_at) for game in games)
    first_win = _earliest((game.cards, game.won_at) for game in games)
    entries = []
    for game in games:
        result: Result = "playing" if game.id == on_table else "unfinished"
        if game.won_at is not None:
            result = "helped" if first_peek.get(game.cards, inf) <= game.won_at else "won"
        if game.revision > 0:
            is_repeat = first_win.get(game.cards, inf) < (game.won_at or game.created_at)
            entries.append(Entry(game, result, is_repeat, _score(game, scoring)))
    return sorted(entries, key=lambda entry: entry.when, reverse=True)


def summary_of(entries: list[Entry]) -> Summary:
    """Count the games. Help sets no record, so a helped win leaves a streak as it was."""
    counted = [entry for entry in entries if not entry.is_repeat]
    streak = best_streak = 0
    for _, is_win in sorted(_streak_events(counted)):
        streak = streak + 1 if is_win else 0
        best_streak = max(best_streak, streak)
    unaided = [entry for entry in entries if entry.result == "won"]
    return Summary(
        played=len(counted),
        won=sum(entry.is_win for entry in counted),
        helped=sum(entry.result == "helped" for entry in counted),
        streak=streak,
        best_streak=best_streak,
        best_ms=min(_known(entry.game.won_ms for entry in unaided), default=None),
        best_score=max(_known(entry.score for entry in unaided), default=None),
        fewest_moves=min(_known(entry.game.won_moves for entry in unaided), default=None),
    )


def daily_results(entries: list[Entry]) -> dict[date, Result]:
    """Return the best result for each deal of the day that was tried."""
    worst_first = sorted(
        entries, key=lambda entry: (entry.is_win, entry.result == "won", entry.when)
    )
    return {entry.game.day: entry.result for entry in worst_first if entry.game.day}


def _streak_events(entries: list[Entry]) -> Iterator[tuple[float, bool]]:
    """Yield when each game was won or left. Going back to one does not mend the streak it broke."""
    next_begun = inf
    for entry in sorted(entries, key=lambda entry: entry.game.created_at, reverse=True):
        game = entry.game
        if entry.result == "unfinished" or next_begun < (game.won_at or inf):
            yield game.created_at, False
        if entry.result == "won":
            yield entry.when, True
        next_begun = game.created_at


def _score(game: PastGame, scoring: Scoring) -> int | None:
    if game.won_points is None or game.won_ms is None:
        return None
    return score(game.won_points, scoring, game.won_ms // 1000, won=True).total


def _earliest(moments: Iterable[tuple[str, float | None]]) -> dict[str, float]:
    earliest: dict[str, float] = {}
    for cards, moment in moments:
        if moment is not None:
            earliest[cards] = min(moment, earliest.get(cards, inf))
    return earliest


def _known(figures: Iterable[int | None]) -> list[int]:
    return [figure for figure in figures if figure is not None]
