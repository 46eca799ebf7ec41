"""What kind of pile or move something is, read off the rules' data."""

from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules


def is_same_move(rules: Rules, move: Move, other: Move) -> bool:
    """Whether two moves do the same. A pair can be spelled from either card."""
    is_mirrored = move == (other.target, other.source, 1)
    return move == other or (is_mirrored and bool(rules.pile[move.target].takes.pairs_to))


def begins_with(rules: Rules, line: list[Move], start: list[Move]) -> bool:
    """Whether a line's first moves are these."""
    made = zip(line, start, strict=False)
    return len(start) <= len(line) and all(is_same_move(rules, *moves) for moves in made)


def cards_gone(position: Position) -> int:
    """Count the cards that have reached the goal, or else have left the table."""
    if position.foundations:
        return sum(map(len, position.foundations))
    return sum(position.rules.columns) - sum(map(len, position.columns))
