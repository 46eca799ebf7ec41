"""A greedy player, for comparison. It shares no code with the solver.

It runs on the engine, has no whims, and takes the move after which the table looks tidiest.
"""

from itertools import accumulate, pairwise

from kabal.engine.cards import KING
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW
from kabal.engine.position import Pile, Position
from kabal.engine.rules import Rules


def work_done(deal: Deal) -> float:
    """Play a deal, and return the share done of the cards to clear and the cards to turn."""
    position = start = deal.start()
    idle_draws = 0
    while not deal.rules.redeal or idle_draws <= 2 * (len(position.stock) + len(position.waste)):
        moves = legal_moves(position)
        options = [apply(position, move) for move in moves if move != DRAW]
        gains = [gain(position, option) for option in options]
        if max(gains, default=0) > 0:
            position, idle_draws = options[gains.index(max(gains))], 0
        elif DRAW in legal_moves(ready := _ready_to_draw(position)):
            position, idle_draws = apply(ready, DRAW), idle_draws + 1
        else:
            break
    return 1 - _work_left(position) / _work_left(start)


def _work_left(position: Position) -> int:
    in_hand = 0 if position.rules.stock_may_remain else len(position.stock + position.waste)
    return sum(map(len, position.columns + position.cells)) + sum(position.hidden) + in_hand


def gain(before: Position, after: Position) -> int:
    """Say how much tidier a move leaves the table."""
    sent_up = sum(map(len, after.foundations)) - sum(map(len, before.foundations))
    if before.rules.stock_may_remain:
        points = sent_up
    else:
        points = 6 * sent_up + 5 * (len(before.waste) - len(after.waste))
    points += 4 * (after.cells.count(()) - before.cells.count(()))
    for index, (old, new) in enumerate(zip(before.columns, after.columns, strict=True)):
        if old is not new or before.hidden[index] != after.hidden[index]:
            points += _untidiness(before.rules, old, before.hidden[index])
            points -= _untidiness(after.rules, new, after.hidden[index])
            if before.cells:
                points += _burial(old) - _burial(new)
    return points


def _untidiness(rules: Rules, column: Pile, hidden: int) -> int:
    breaks = sum(
        (not rules.run.allows(card, base)) + 2 * (not rules.build.allows(card, base))
        for base, card in pairwise(column[hidden:])
    )
    return 8 * hidden + breaks + 2 * bool(column)


def _burial(column: Pile) -> int:
    """For a game with cells to dig with, count the cards on lower ones, the lowest most."""
    lowest = accumulate((card.rank for card in column), min)
    return sum(
        (KING - low) // 3 for card, low in zip(column, lowest, strict=True) if low < card.rank
    )


def _ready_to_draw(position: Position) -> Position:
    """Fill the gaps that stop a row from being dealt."""
    while not position.rules.has_waste and position.stock:
        fillers = (
            move
            for move in legal_moves(position)
            if move != DRAW
            and not position.pile(move.target)
            and len(position.pile(move.source)) > move.size
        )
        if (filler := next(fillers, None)) is None:
            break
        position = apply(position, filler)
    return position
