"""What a puzzle asks for, how to tell that it is done, and the words for that."""

from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple, get_args

from kabal.engine.cards import Card
from kabal.engine.errors import N_
from kabal.engine.position import Position
from kabal.engine.rules import Rules

Theme = Literal["turn", "gap", "run", "up", "only", "most", "remove", "row", "peak", "win"]
THEMES: tuple[Theme, ...] = get_args(Theme)
THEME_TITLES: dict[Theme, str] = {
    "turn": N_("Turn a card"),
    "gap": N_("Empty a column"),
    "run": N_("Finish a run"),
    "up": N_("Dig a card out"),
    "only": N_("Only one move wins"),
    "most": N_("The last pass"),
    "remove": N_("Reach a card"),
    "row": N_("Cards in a row"),
    "peak": N_("Clear a peak"),
    "win": N_("Win the game"),
}
PLAYED_OUT: frozenset[Theme] = frozenset({"most", "remove", "row", "peak", "win"})
"""Set on the last pass through the stock. The cards run out, so moves need no limit."""


class Goal(NamedTuple):
    """Something to achieve from a table."""

    theme: Theme
    start: Position
    card: Card | None = None
    """The card that is to leave the table, in `up` and `remove`."""
    needed: int = 1
    """The `progress` that meets it."""

    def progress(self, position: Position) -> int:
        """Count what has been achieved. An only move leads on to a turned card."""
        start = self.start
        match self.theme:
            case "turn" | "only":
                return position.hidden != start.hidden
            case "gap":
                return position.columns.count(()) - start.columns.count(())
            case "run" | "most":
                return sum(map(len, position.foundations)) - sum(map(len, start.foundations))
            case "up" | "remove":
                return any(self.card in cards for cards in position.foundations)
            case "row":
                return sum(map(len, start.columns)) - sum(map(len, position.columns))
            case "peak":
                return sum(position.pile(top) != start.pile(top) for top in peaks(start.rules))
            case "win":
                return position.is_won

    def is_met(self, position: Position) -> bool:
        """Whether the puzzle is solved at this table."""
        return self.progress(position) >= self.needed

    @property
    def may_draw(self) -> bool:
        """Whether the stock's cards are shown and may be drawn. Else it stays shut."""
        if self.theme == "only":
            return self.start.rules.redeal and bool(self.start.waste)
        return self.theme in {"most", "remove", "win"}

    def in_words(self, moves: int, _: Callable[..., str], ngettext: Callable[..., str]) -> str:
        """Say it, given the moves allowed, and functions that translate and fill in."""
        card = self.card.label if self.card else ""
        match self.theme:
            case "turn":
                words = ngettext(
                    "Turn a hidden card in {count} move.",
                    "Turn a hidden card in {count} moves.",
                    moves,
                )
            case "gap" if not all(self.start.columns):
                words = ngettext(
                    "Have one more empty column after {count} move.",
                    "Have one more empty column after {count} moves.",
                    moves,
                )
            case "gap":
                words = ngettext(
                    "Empty a column in {count} move.", "Empty a column in {count} moves.", moves
                )
            case "run":
                words = ngettext(
                    "Finish a run from king to ace in {count} move.",
                    "Finish a run from king to ace in {count} moves.",
                    moves,
                )
            case "up":
                words = ngettext(
                    "Get {card} to a foundation in {count} move.",
                    "Get {card} to a foundation in {count} moves.",
                    moves,
                    card=card,
                )
            case "most":
                words = ngettext(
                    "Get {count} more card to the foundations.",
                    "Get {count} more cards to the foundations.",
                    self.needed,
                )
            case "row":
                words = ngettext(
                    "Play {count} card in a row.", "Play {count} cards in a row.", self.needed
                )
            case "only" | "remove" | "peak" | "win":
                words = _(_WITHOUT_A_NUMBER[self.theme], card=card)
        return words


_WITHOUT_A_NUMBER: dict[Theme, str] = {
    "only": N_("Only one move still wins. Find it."),
    "remove": N_("Remove {card}."),
    "peak": N_("Clear a peak without drawing."),
    "win": N_("Win the game from here."),
}


@cache
def peaks(rules: Rules) -> list[str]:
    """Name the piles that lie under others, and over none."""
    covers = {name for pile in rules.covered for name in pile.covered_by}
    return [pile.name for pile in rules.covered if pile.name not in covers]
