"""What a puzzle is, and its goal in words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

from kabal.engine.errors import N_
from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position

Theme = Literal["turn", "gap", "run", "only"]
THEMES: tuple[Theme, ...] = get_args(Theme)
THEME_TITLES: dict[Theme, str] = {
    "turn": N_("Turn a card"),
    "gap": N_("Empty a column"),
    "run": N_("Finish a run"),
    "only": N_("Only one move wins"),
}
GRADES = range(1, 6)


def may_draw(theme: Theme, start: Position) -> bool:
    """Whether a draw is only a look at known cards. In other puzzles the stock stays shut."""
    return theme == "only" and start.rules.redeal and bool(start.waste)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A table from the middle of a game, and something to achieve there."""

    id: str
    theme: Theme
    grade: int
    deal_number: int
    start: Position
    line: tuple[Move, ...]
    """A shortest way to the goal. After an only move, it goes on until a card is turned."""

    @property
    def limit(self) -> int | None:
        """How many moves the player has. Harmless ones before an only move are free."""
        return None if self.theme == "only" else len(self.line)

    @property
    def stock_seen(self) -> bool:
        """Whether the player is shown the cards of the stock and the waste, and may draw."""
        return may_draw(self.theme, self.start)

    @property
    def solution(self) -> tuple[Move, ...]:
        """One correct answer. There may be others."""
        draws = next(index for index, move in enumerate(self.line) if move != DRAW)
        return self.line[: self.limit or draws + 1]

    @property
    def sequel(self) -> tuple[Move, ...]:
        """The moves after the solution that show why it is right, if that takes any."""
        return self.line[len(self.solution) :]

    def goal(self, _: Callable[[str], str], ngettext: Callable[[str, str, int], str]) -> str:
        """Put the goal in words, with functions that translate and fill in ``{count}``."""
        count = len(self.line)
        match self.theme:
            case "turn":
                return ngettext(
                    "Turn a hidden card in {count} move.",
                    "Turn a hidden card in {count} moves.",
                    count,
                )
            case "gap" if not all(self.start.columns):
                return ngettext(
                    "Have one more empty column after {count} move.",
                    "Have one more empty column after {count} moves.",
                    count,
                )
            case "gap":
                return ngettext(
                    "Empty a column in {count} move.", "Empty a column in {count} moves.", count
                )
            case "run":
                return ngettext(
                    "Finish a run from king to ace in {count} move.",
                    "Finish a run from king to ace in {count} moves.",
                    count,
                )
            case "only":
                return _("Only one move still wins. Find it.")
