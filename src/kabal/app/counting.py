"""What a player's games add up to: a fold over events in order, with no game replayed.

An event is read from a moment that is written once, so nothing done later changes an earlier count.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from math import inf
from typing import Any, Literal, NamedTuple, get_args

from kabal.app.clock import LATEST_MOMENT, is_plausible
from kabal.app.records import peeks_beside, undamaged
from kabal.app.saves import PastGame, Saves
from kabal.engine.rules import Rules
from kabal.engine.scoring import Scoring, score
from kabal.games.catalogue import GRADES, Grade

Result = Literal["won", "helped", "playing", "unfinished"]
WINS: tuple[Result, ...] = ("won", "helped")
# When, what, and in which game. At the same moment, "left" sorts ahead of "won".
Event = tuple[float, Literal["left", "played", "helped", "won"], str]

_MOMENTS = ("created_at", "played_at", "peeked_at", "left_at", "won_at")
_AEON = 1e12


class Entry(NamedTuple):
    """A game in which a move was made."""

    game: PastGame
    day: date | None
    result: Result
    is_repeat: bool
    """The deal had been won before this game, so it adds to no count and no streak."""
    is_peeked: bool
    """Help that sees every card has been used on the deal, so a review costs nothing more."""
    score: int | None
    """That of a win, unless it was with Vegas scoring."""

    @property
    def is_win(self) -> bool:
        """Whether it was won, with or without help."""
        return self.result in WINS

    @property
    def when(self) -> float:
        """When it was won, or else last played."""
        return _when(self.game)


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


class Records(NamedTuple):
    """The best figures among some wins without help."""

    ms: int | None
    score: int | None
    moves: int | None


class Standing(NamedTuple):
    """One win, and what the other games add up to."""

    is_counted: bool
    """It is its deal's first."""
    is_unaided: bool
    score: int | None
    other_wins: int
    others: Records
    records: Records
    """With this win."""
    streak: int
    """The streak, if this win is its latest, and else 0."""
    best_streak: int
    """The longest without this win."""


class GradeCount(NamedTuple):
    """The games of one grade, or of the deals that have none."""

    grade: Grade | None
    played: int
    won: int


class History:
    """The games of one variant. For the best score, all are scored alike, whatever a link said.

    `beside` are games that are not counted, but whose help holds for the same cards here.
    """

    def __init__(
        self,
        games: list[PastGame],
        on_table: str | None = None,
        scoring: Scoring = "standard",
        beside: Iterable[PastGame] = (),
    ) -> None:
        self._on_table, self._scoring = on_table, scoring
        games = list(map(_believed, undamaged(games)))
        self.games = sorted((game for game in games if game.revision > 0), key=_when)
        games += map(_believed, undamaged(beside))
        peeks = [(game.peeked_at, game.cards) for game in games if game.peeked_at is not None]
        self._first_peek = {cards: when for when, cards in sorted(peeks, reverse=True)}
        self._wins = [game for game in self.games if game.won_at is not None]
        self._first_win = {game.cards: game for game in reversed(self._wins)}
        self._counted = [game for game in self.games if not self._is_repeat(game)]
        self.events = sorted(self._events())

    def summary(self) -> Summary:
        """Count the games. Help sets no record, so a helped win leaves a streak as it was."""
        streak, best_streak = _streaks(self.events)
        records = self._records(self._wins)
        return Summary(
            played=len(self._counted),
            won=len(self._first_win),
            helped=sum(kind == "helped" for _, kind, _ in self.events),
            streak=streak,
            best_streak=best_streak,
            best_ms=records.ms,
            best_score=records.score,
            fewest_moves=records.moves,
        )

    def standing(self, game_id: str) -> Standing:
        """Set one of the wins against all the other games."""
        game = next(each for each in self._wins if each.id == game_id)
        telling = [event for event in self.events if event[1] in {"left", "won"}]
        without = [event for event in telling if event[1:] != ("won", game_id)]
        is_latest = bool(telling) and telling[-1][1:] == ("won", game_id)
        return Standing(
            is_counted=self._first_win[game.cards] is game,
            is_unaided=self._result(game) == "won",
            score=_score(game, self._scoring),
            other_wins=len(self._wins) - 1,
            others=self._records([each for each in self._wins if each is not game]),
            records=self._records(self._wins),
            streak=_streaks(telling)[0] if is_latest else 0,
            best_streak=_streaks(without)[1],
        )

    def by_grade(self, grade_of: Callable[[int | None], Grade | None]) -> list[GradeCount]:
        """Split the summary's games and wins by the grades of their deals' numbers."""
        played = Counter(grade_of(game.number) for game in self._counted)
        won = Counter(grade_of(game.number) for game in self._first_win.values())
        return [GradeCount(grade, played[grade], won[grade]) for grade in (*GRADES, None)]

    def newest(self, skipped: int, count: int) -> list[Entry]:
        """List some of the games, with the newest first."""
        return [self._entry(game) for game in self.games[::-1][skipped : skipped + count]]

    def daily_results(self) -> list[tuple[str, Result]]:
        """List the day and the result of each try at a deal of the day."""
        return [(game.day, self._result(game)) for game in self.games if game.day]

    def _records(self, wins: list[PastGame]) -> Records:
        unaided = [game for game in wins if self._result(game) == "won"]
        return Records(
            ms=min(_known(game.won_ms for game in unaided), default=None),
            score=max(_known(_score(game, self._scoring) for game in unaided), default=None),
            moves=min(_known(game.won_moves for game in unaided), default=None),
        )

    def _events(self) -> Iterator[Event]:
        for game in self._counted:
            left_at = game.left_at
            if left_at is None and game.won_at is None and game.id != self._on_table:
                # It was damaged, or came with an import and found the table taken.
                left_at = game.played_at
            if left_at is not None:
                yield left_at, "left", game.id
            if self._first_win.get(game.cards) is game:
                yield _when(game), "won" if self._result(game) == "won" else "helped", game.id
            elif left_at is None:
                yield _when(game), "played", game.id

    def _is_repeat(self, game: PastGame) -> bool:
        first = self._first_win.get(game.cards, game)
        return first is not game and _when(first) < game.created_at

    def _result(self, game: PastGame) -> Result:
        if game.won_at is None:
            return "playing" if game.id == self._on_table else "unfinished"
        return "helped" if self._first_peek.get(game.cards, inf) <= game.won_at else "won"

    def _entry(self, game: PastGame) -> Entry:
        day = None
        with suppress(TypeError, ValueError):
            day = date.fromisoformat(game.day or "")
        is_peeked = game.cards in self._first_peek
        shown = None if game.is_vegas else _score(game, game.scoring or self._scoring)
        return Entry(game, day, self._result(game), self._is_repeat(game), is_peeked, shown)


def history_of(saves: Saves, rules: Rules, on_table: str | None, scoring: Scoring) -> History:
    """Read all of a variant's games."""
    return History(saves.history(rules.key), on_table, scoring, peeks_beside(saves, rules))


def _streaks(events: list[Event]) -> tuple[int, int]:
    """Return the streak after these events, and the longest among them."""
    streak = longest = 0
    for _, kind, _ in events:
        if kind == "left":
            streak = 0
        elif kind == "won":
            streak += 1
            longest = max(longest, streak)
    return streak, longest


def best_result(*results: Result) -> Result:
    """Return a win before a win with help, and that before the rest."""
    return min(results, key=get_args(Result).index)


def _believed(game: PastGame) -> PastGame:
    """Replace a wrong clock's moment by another of the game's, or else put it in the far past."""
    stand_ins: dict[str, Any] = {}
    for name in _MOMENTS:
        if (moment := getattr(game, name)) is not None and not is_plausible(moment):
            long_ago = moment - _AEON if moment >= LATEST_MOMENT else moment
            stand_ins[name] = next(
                filter(is_plausible, (game.created_at, game.played_at)), long_ago
            )
    return game._replace(**stand_ins) if stand_ins else game


def _score(game: PastGame, scoring: Scoring) -> int | None:
    if game.won_points is None or game.won_ms is None:
        return None
    return score(game.won_points, scoring, game.won_ms // 1000, won=True).total


def _when(game: PastGame) -> float:
    return game.played_at if game.won_at is None else game.won_at


def _known(figures: Iterator[int | None]) -> list[int]:
    return [figure for figure in figures if figure is not None]
