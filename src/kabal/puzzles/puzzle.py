"""What a puzzle is."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce

from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position
from kabal.play.assist import moved_card
from kabal.puzzles.goals import PLAYED_OUT, Goal, Theme

GRADES = range(1, 6)


@dataclass(frozen=True)
class Puzzle:
    """A table from the middle of a game, and something to achieve there."""

    id: str
    theme: Theme
    grade: int
    deal_number: int
    start: Position
    line: tuple[Move, ...]
    """A shortest way to the goal. After an only move, it goes on until a card is turned."""

    @cached_property
    def goal(self) -> Goal:
        """What is asked. A card that it names is the last to move, and a number is the line's."""
        goal = Goal(self.theme, self.start)
        if self.theme in {"up", "remove"}:
            *first, last = self.line
            return goal._replace(card=moved_card(reduce(apply, first, self.start), last))
        if self.theme in {"most", "row"}:
            return goal._replace(needed=goal.progress(reduce(apply, self.line, self.start)))
        return goal

    @property
    def limit(self) -> int | None:
        """How many moves the player has. Harmless ones before an only move are free."""
        return None if self.theme == "only" or self.theme in PLAYED_OUT else len(self.line)

    @property
    def stock_seen(self) -> bool:
        """Whether the player is shown the cards of the stock and the waste, and may draw."""
        return self.goal.may_draw

    @property
    def solution(self) -> tuple[Move, ...]:
        """One correct answer. There may be others."""
        draws = next(index for index, move in enumerate(self.line) if move != DRAW)
        return self.line[: draws + 1] if self.theme == "only" else self.line

    @property
    def sequel(self) -> tuple[Move, ...]:
        """The moves after the solution that show why it is right, if that takes any."""
        return self.line[len(self.solution) :]

    def in_words(self, _: Callable[..., str], ngettext: Callable[..., str]) -> str:
        """Put the goal in words, with functions that translate and fill in."""
        return self.goal.in_words(len(self.line), _, ngettext)
