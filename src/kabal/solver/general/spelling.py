"""Writes the kernels' steps as the engine's moves."""

from kabal.engine.notation import COLUMN_NAMES, DRAW, FOUNDATION_NAMES, WASTE, Move
from kabal.engine.position import Position
from kabal.solver.general.board import STOCK
from kabal.solver.general.game import NO_CARD, code_of
from kabal.solver.general.moves import CLICK, parts_of
from kabal.solver.general.tidying import Steps

_NAMES = (*COLUMN_NAMES[:STOCK], WASTE)


def spell_out(position: Position, steps: Steps) -> list[Move]:
    """Add the draws, and name the foundations: a card goes to the first that takes it."""
    tops = [code_of(pile[-1]) if pile else NO_CARD for pile in position.foundations]

    def swap_top(old: int, new: int) -> str:
        index = tops.index(old)
        tops[index] = new
        return FOUNDATION_NAMES[index]

    moves = []
    for step in steps:
        moves += [DRAW] * step.clicks
        if step.move != CLICK:
            (source, target, _), card = parts_of(step.move), step.card
            lower = card - 4 if card >= 8 else NO_CARD
            from_pile = _NAMES[source] if source <= STOCK else swap_top(card, lower)
            to_pile = _NAMES[target] if target <= STOCK else swap_top(lower, card)
            moves.append(Move(from_pile, to_pile, step.size))
    return moves
