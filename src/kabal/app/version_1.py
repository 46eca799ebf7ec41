"""Works out when games were left, which schema 1 and version-1 files did not record."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from math import inf
from typing import NamedTuple

from kabal.app.saves import GameRecord


class OldGame(NamedTuple):
    """The columns that tell."""

    id: str
    variant: str
    cards: str
    revision: int
    created_at: float
    played_at: float
    won_at: float | None


def derive_left_at(
    games: Iterable[OldGame | GameRecord], on_table: Container[str]
) -> dict[str, float]:
    """Return `left_at` by id, for those of one player's games that were left unfinished."""
    variants = defaultdict(list)
    for game in games:
        moments = game.created_at, game.played_at, game.won_at or 0.0
        # SQLite lets a damaged row hold text in any column.
        if game.revision != 0 and all(isinstance(moment, int | float) for moment in moments):
            variants[game.variant].append(game)
    return {key: when for own in variants.values() for key, when in _left(own, on_table)}


def _left(
    games: list[OldGame | GameRecord], on_table: Container[str]
) -> Iterator[tuple[str, float]]:
    """Take a game as left if it is neither won nor on the table, or another began before its win.

    The moment is put ahead of every win since it was dealt, which keeps the streaks as they were.
    """
    wins = sorted((game.won_at, str(game.cards)) for game in games if game.won_at is not None)
    first_win = {cards: when for when, cards in reversed(wins)}
    win_times = [*(when for when, _ in wins), inf]
    next_begun = inf
    for game in sorted(games, key=lambda game: game.created_at, reverse=True):
        is_abandoned = game.won_at is None and game.id not in on_table
        if is_abandoned or next_begun < (inf if game.won_at is None else game.won_at):
            next_win = win_times[bisect_left(win_times, game.created_at)]
            yield game.id, max(game.created_at, min(game.played_at, next_begun, next_win))
        if game.created_at <= first_win.get(game.cards, inf):
            next_begun = game.created_at
