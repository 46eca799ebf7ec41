"""Lists the ways to turn a card, or to play one from a limited stock, that are worth comparing."""

from ctypes import Array, Structure, c_int64

from kabal.solver.back_end import zeroed
from kabal.solver.jit import Numbers, entry, kernel, wide
from kabal.solver.klondike.frontier import NONE
from kabal.solver.klondike.moves import is_legal, take_first
from kabal.solver.klondike.state import Layout, Table, after, canonical, read, size_in_place
from kabal.solver.klondike.turning import MOST_NODES, Sweep, begin, expand, split_moves

LONGEST_LINE = 80
_MOST_CANDIDATES = 24
_MOST_FOR_ONE_MOVE = 6
_ENOUGH_NODES = 2000


class Candidate(Structure):
    """A line that ends in such a move, the key that it leads to, and what that seems worth."""

    _fields_ = (
        ("key", c_int64),
        ("worth", c_int64),
        ("size", c_int64),
        ("line", c_int64 * LONGEST_LINE),
    )


def candidates_of(layout: Layout, sweep: Sweep, offered: int) -> list[Candidate]:
    """List lines, shortest first, that use no stock card but those offered."""
    room = zeroed(Candidate * _MOST_CANDIDATES)
    return room[: find_candidates(layout, sweep, room, offered)]


@entry
def find_candidates(layout: Layout, sweep: Sweep, found: Array[Candidate], offered: int) -> int:
    """Fill the lines in, and return how many there are."""
    begin(sweep, canonical(layout, layout.start), wide(MOST_NODES))
    node, count = wide(0), wide(0)
    while node < sweep.size and count < len(found) and not (count and node > _ENOUGH_NODES):
        key = sweep.keys[node]
        locked, loose, up, stock, gaps = read(layout, key)
        table = Table(locked, loose, up, stock & offered, gaps)
        turning, others = split_moves(layout, key, table)
        while turning.upward | turning.across and count < len(found):
            move, turning = take_first(turning)
            candidate = found[count]
            candidate.key = canonical(layout, after(layout, key, table, move))
            if trace(sweep, node, move, candidate) and _is_worth_adding(layout, found, count):
                count += 1
        expand(layout, sweep, node, table, others)
        node += 1
    return count


@kernel
def trace(sweep: Sweep, node: int, last_move: int, candidate: Candidate) -> bool:
    """Write the line to a node, and a last move. Say whether there was room."""
    size, ancestor = 1, node
    while sweep.parents[ancestor] != NONE:
        size, ancestor = size + 1, sweep.parents[ancestor]
    if size > LONGEST_LINE:
        return False
    candidate.size, candidate.line[size - 1] = size, last_move
    for step in range(size - 2, -1, -1):
        candidate.line[step], node = sweep.moves[node], sweep.parents[node]
    return True


@kernel
def _is_worth_adding(layout: Layout, found: Array[Candidate], count: int) -> bool:
    line, size, rivals = found[count].line, found[count].size, 0
    for index in range(count):
        other = found[index]
        rivals += other.line[other.size - 1] == line[size - 1]
    if rivals >= _MOST_FOR_ONE_MOVE:
        return False
    # The first line found for a move has no shorter one to give way to.
    for step in range(size - 1 if rivals else 0):  # noqa: SIM110 - Numba has no generators
        if can_wait(layout, line, size, step):
            return False
    return True


@kernel
def can_wait(layout: Layout, line: Numbers, size: int, waiting: int) -> bool:
    """Whether a move can as well be made after the card is turned, when more is known."""
    key = layout.start
    in_stock = read(layout, key).stock >> (line[size - 1] >> 1) & 1
    for step in range(size + 1):
        if step != waiting:
            move, table = line[waiting if step == size else step], read(layout, key)
            if step == size and not in_stock:
                column = layout.home[line[size - 1] >> 1]
                turned = layout.last[column, size_in_place(layout, key, column)]
                table = Table(
                    table.locked & ~turned, table.loose, table.up, table.stock, table.gaps
                )
            if not is_legal(layout, key, table, move):
                return False
            key = after(layout, key, table, move)
    return True
