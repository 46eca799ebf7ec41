"""What kind of pile or move something is, read off the rules' data."""

from functools import cache

from kabal.engine.notation import DRAW, Move
from kabal.engine.piles import EMPTY
from kabal.engine.position import Position
from kabal.engine.rules import Rules


@cache
def is_built_on(rules: Rules) -> bool:
    """Whether cards are moved about the table. If not, each is cleared from where it was dealt."""
    return any(pile.place.zone == "field" and not pile.takes.pairs_to for pile in rules.targets)


@cache
def cells_of(rules: Rules) -> frozenset[str]:
    """Name the piles that hold a single card."""
    ranks = {pile.name: pile.takes.ranks for pile in rules.targets}
    return frozenset(name for name, each in ranks.items() if each[EMPTY] and not any(each[1:]))


def free_cells(position: Position) -> int:
    """Count the cells that are empty."""
    return sum(not position.pile(name) for name in cells_of(position.rules))


def is_pair(rules: Rules, move: Move) -> bool:
    """Whether a move takes two cards off together."""
    return move != DRAW and bool(rules.pile[move.target].takes.pairs_to)


def is_same_move(rules: Rules, move: Move, other: Move) -> bool:
    """Whether two moves do the same. A pair can be spelled from either card."""
    return move == other or (is_pair(rules, move) and move == (other.target, other.source, 1))


def begins_with(rules: Rules, line: list[Move], start: list[Move]) -> bool:
    """Whether a line's first moves are these."""
    made = zip(line, start, strict=False)
    return len(start) <= len(line) and all(is_same_move(rules, *moves) for moves in made)


def cards_gone(position: Position) -> int:
    """Count the cards that have reached the goal, or else have left the table."""
    if position.foundations:
        return sum(map(len, position.foundations))
    return sum(position.rules.columns) - sum(map(len, position.columns))
