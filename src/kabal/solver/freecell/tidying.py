"""Makes a win read as a person would play it."""

from ctypes import Structure

from kabal.solver.freecell.board import (
    Board,
    Layout,
    after,
    cards_left,
    lay_out,
    list_steps,
    settled,
)
from kabal.solver.freecell.frontier import Nodes
from kabal.solver.freecell.lines import Line, trace, wins
from kabal.solver.freecell.table import CARD_SHIFT, REFUSED, TARGET, TO_CELL, Table
from kabal.solver.jit import entry, kernel, wide

TOO_LONG = -2
_NO_STEP = -1


class Desk(Structure):
    """A line, and room to work on it."""

    _fields_ = (("layout", Layout), ("line", Line))


@entry
def write_win(table: Table, nodes: Nodes, last: int, desk: Desk) -> int:
    """Tidy the way to a winning node, and play it on the table. Count the moves."""
    layout, line = desk.layout, desk.line
    if not trace(nodes, last, line):
        return TOO_LONG
    start = settled(layout, lay_out(table, layout))
    while _drop_a_detour(layout, start, line):
        pass
    # Steps to a cell are put off again, as the others have passed them.
    for is_again in range(2):
        for place in range(line.size - 2, -1, -1):
            if not is_again or line.steps[place] & TARGET == TO_CELL:
                _put_off(layout, start, line, place)
    return wide(line.played if wins(table, layout, line) else REFUSED)


@kernel
def _tried(layout: Layout, board: Board, step: int) -> Board:
    """Make a step if it is legal, and else return the board as it is."""
    for index in range(list_steps(layout, board)):
        if layout.steps[index] == step:
            return settled(layout, after(layout, board, step))
    return board


@kernel
def _drop_a_detour(layout: Layout, start: Board, line: Line) -> bool:
    """Leave a step out, or make it and its card's next step one, if the line still wins."""
    steps, board = line.steps, start
    for first in range(line.size):
        step, second = wide(steps[first]), first + 1
        while second < line.size and steps[second] >> CARD_SHIFT != step >> CARD_SHIFT:
            second += 1
        for is_merged in range(1 + (second < line.size)):
            end = _tried(layout, board, wide(steps[second])) if is_merged else board
            dropped = second if is_merged else first
            for place in range(first + 1, line.size):
                end = _tried(layout, end, _NO_STEP if place == dropped else wide(steps[place]))
            if not cards_left(end):
                steps[first], steps[dropped] = steps[dropped], _NO_STEP
                _drop_idle_steps(layout, start, line)
                return True
        board = _tried(layout, board, step)
    return False


@kernel
def _drop_idle_steps(layout: Layout, start: Board, line: Line) -> None:
    board, size = start, 0
    for place in range(line.size):
        following = _tried(layout, board, wide(line.steps[place]))
        if following != board:
            board, line.steps[size], size = following, line.steps[place], size + 1
    line.size = size


@kernel
def _put_off(layout: Layout, start: Board, line: Line, first: int) -> None:
    """Move a step that sends nothing up to just before the step that needs it."""
    steps, board = line.steps, start
    for place in range(line.size - 1):
        step, other = wide(steps[place]), wide(steps[place + 1])
        following = _tried(layout, board, step)
        if place >= first:
            end, early = _tried(layout, following, other), _tried(layout, board, other)
            is_free = early != board and _tried(layout, early, step) == end != early
            if cards_left(following) != cards_left(board) or not is_free:
                return
            steps[place], steps[place + 1], following = other, step, early
        board = following
