"""A move that a review has something to say about."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from kabal.coach.causes import Cause, Kind
from kabal.coach.review_words import cause_in_words
from kabal.engine.notation import Move
from kabal.play.game import Frame

Blame = Literal["mistake", "bad luck", "unclear"]
Judged = Literal["mistake", "bad luck", "unclear", "good find"]


@dataclass(frozen=True, slots=True)
class Moment:
    """A choice between a worse move and a better line, made at the table after a step.

    The player chose the worse, except in a good find. Moves are in notation. Bad luck may have no
    better line: its chances are then what the new cards left, and what could be expected.
    """

    step: int
    verdict: Judged
    worse: str
    better: str
    """The moves up to their gain, with spaces between."""
    worse_chance: float
    better_chance: float
    """Each as it could be judged before the choice showed any card."""
    cause: Cause = Cause()  # noqa: RUF009 - it is frozen
    fatal: bool = False
    """Whether it is proven that the move lost the game, and that the better line keeps the win."""
    hidden: int | None = None
    """In bad luck, the serial of the unseen card that it hung on."""
    hinted: bool = False
    """Whether a hint would have made the same mistake."""

    @property
    def is_lesson(self) -> bool:
        """Whether the better move could be seen."""
        return self.verdict == "mistake"

    @property
    def kind(self) -> Kind:
        """The kind of mistake. `causes.KIND_NAMES` has it in words."""
        return self.cause.kind

    @property
    def worse_move(self) -> Move:
        """The worse move, read."""
        return Move.parse(self.worse)

    @property
    def better_moves(self) -> list[Move]:
        """The better line, read."""
        return list(map(Move.parse, self.better.split()))

    def cause_in_words(self, frame: Frame, translate: Callable[..., str]) -> str:
        """Say what the worse move spoils. It may be empty."""
        return cause_in_words(frame.position, self.worse_move, self.cause, translate)
