"""A win as a line of steps. Safe cards go up by themselves until it is spelled out."""

from ctypes import Structure, c_int32, c_int64

from kabal.solver.freecell.board import Layout, after, cards_left, lay_out, safe_cards
from kabal.solver.freecell.cardsets import CARDS
from kabal.solver.freecell.frontier import NONE, Nodes
from kabal.solver.freecell.table import CARD_SHIFT, REFUSED, UP, Table, is_cleared, play
from kabal.solver.jit import kernel, lowest_bit, wide

LONGEST = 1000


class Line(Structure):
    """Steps, and the moves that the referee made of them."""

    _fields_ = (
        ("size", c_int64),
        ("steps", c_int32 * LONGEST),
        ("played", c_int64),
        ("moves", c_int32 * (LONGEST + CARDS)),
    )


@kernel
def trace(nodes: Nodes, last: int, line: Line) -> bool:
    """Write down the steps that led to a node, unless they are too many."""
    size, node = 0, last
    while nodes[node].parent != NONE:
        size, node = size + 1, wide(nodes[node].parent)
    if size > LONGEST:
        return False
    line.size, node = size, last
    for place in range(size - 1, -1, -1):
        line.steps[place], node = nodes[node].step, wide(nodes[node].parent)
    return True


@kernel
def wins(table: Table, layout: Layout, line: Line) -> bool:
    """Have the referee play a line, with the safe cards, on the table itself."""
    board, place, line.played = lay_out(table, layout), 0, 0
    while cards_left(board):
        safe = safe_cards(board)
        if not safe and place == line.size:
            return False
        step = lowest_bit(safe) << CARD_SHIFT | UP if safe else wide(line.steps[place])
        move = play(table, step)
        if move == REFUSED:
            return False
        board, place, line.moves[line.played] = after(layout, board, step), place + (not safe), move
        line.played += 1
    return is_cleared(table)
