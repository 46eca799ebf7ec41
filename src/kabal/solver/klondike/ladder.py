"""Proves losses in a ladder of easier games, and learns the reason for each.

Rung k tracks the order of the stock's first k cards. The others are helpers, which are spent once
they lie in a column. The search is depth first, and asks a lower rung before it tries a move.
"""

from ctypes import Structure, c_int64

from kabal.solver.jit import kernel, lowest_bit, wide
from kabal.solver.klondike.arrangements import (
    IMPOSSIBLE,
    Moment,
    arrange,
    before,
    freed,
    plausible_moves,
)
from kabal.solver.klondike.cardsets import with_higher
from kabal.solver.klondike.facts import OPEN, WON, Knowledge, learn, recall
from kabal.solver.klondike.state import (
    STOCK_SIZE,
    Layout,
    Table,
    after,
    read_columns,
    with_stock_cut,
    with_waste,
    within_reach,
    without_cursor,
    without_foundations,
)

RUNG = 6
_DEEPEST = 52 + STOCK_SIZE // RUNG + 1
# Two moves for each card, and for one of them a branch for each helper, as many times over.
_MOST_TRIES = 2 * 52 + STOCK_SIZE * (STOCK_SIZE + 1) // 2
_NO_MOVE = -1


class _Step(Structure):
    """A position on the path that is being searched."""

    _fields_ = (
        ("key", c_int64),
        # The cards that are still in the stock, whether tracked or helpers.
        ("stock", c_int64),
        ("rung", c_int64),
        ("handicap", c_int64),
        # The part of the handicap that has made the tries so far fail.
        ("reason", c_int64),
        ("locked", c_int64),
        ("loose", c_int64),
        ("highest", c_int64),
        ("gaps", c_int64),
        # Its tries are those on the agenda from `first_try` up to `tries`.
        ("first_try", c_int64),
        ("tries", c_int64),
        # The present try, and the cards that lie in the columns in its arrangement.
        ("move", c_int64),
        ("barred", c_int64),
        ("down", c_int64),
    )


class Ladder(Structure):
    """The search's memory. Only `facts`, which counts them, needs a value to begin with."""

    _fields_ = (
        ("facts", c_int64),
        ("helpers", c_int64 * (STOCK_SIZE + 1)),
        ("path", _Step * (_DEEPEST + 1)),
        # A try is a move, and the helpers that are barred from the columns while it is made.
        ("agenda", c_int64 * (_DEEPEST * _MOST_TRIES)),
    )


@kernel
def set_up(layout: Layout, ladder: Ladder) -> None:
    """Find each rung's helpers."""
    helpers = 0
    for rung in range(STOCK_SIZE, -1, -1):
        if rung < layout.stock_size:
            helpers |= 1 << layout.stock[rung]
        ladder.helpers[rung] = helpers


@kernel
def is_lost(
    layout: Layout, ladder: Ladder, known: Knowledge, key: int, stock: int, rung: int, most: int
) -> bool:
    """Whether a rung proves a real position lost, with at most so many new facts."""
    path, depth, answer, limit = ladder.path, 0, OPEN, ladder.facts + most
    _begin(path[0], without_foundations(key), stock, rung, wide(0))
    while depth >= 0:
        step, following = path[depth], path[depth + 1]
        position = with_waste(without_cursor(step.key), step.rung)
        if answer == OPEN:
            step.handicap = _handicap(layout, step, ladder.helpers[step.rung])
            answer = recall(known, position, step.handicap) if without_cursor(step.key) else WON
            if answer != OPEN:
                depth -= 1
                continue
            if step.rung:
                _begin(following, step.key, step.stock, max(step.rung - RUNG, 0), step.tries)
                depth += 1
                continue
            answer = WON
        answer = _go_on(layout, ladder, step, following, answer)
        if answer == OPEN:
            depth += 1
        elif ladder.facts >= limit:
            return False
        else:
            ladder.facts += 1
            learn(known, ladder.facts, position, answer)
            depth -= 1
    return answer >= 0


@kernel
def _begin(step: _Step, key: int, stock: int, rung: int, first_try: int) -> None:
    step.key, step.stock, step.rung = with_stock_cut(key, rung), stock, rung
    step.first_try, step.tries, step.move = first_try, first_try, _NO_MOVE


@kernel
def _handicap(layout: Layout, step: _Step, helpers: int) -> int:
    stock: int = step.stock
    tracked = Table(0, 0, 0, stock & ~helpers, 0)
    return helpers & ~stock | tracked.stock & ~within_reach(layout, step.key, tracked)


@kernel
def _go_on(layout: Layout, ladder: Ladder, step: _Step, following: _Step, answer: int) -> int:
    """Take an answer from the following step. Return this one's, or `OPEN` to ask about another."""
    helpers: int = ladder.helpers[step.rung]
    handicap: int = step.handicap
    if step.move == _NO_MOVE:
        if answer >= 0:
            return answer & handicap
        _plan(layout, ladder, step, helpers)
    else:
        mover = 1 << (step.move >> 1)
        # Playing a tracked card settles which of the others are within reach.
        carried = helpers if step.stock & mover else ~WON
        if answer < 0:
            out_of_stock = step.down | step.highest & ~with_higher(step.down & step.highest)
            needed: int = answer & carried | helpers & ~out_of_stock | mover
            return WON | needed & ~handicap
        step.reason |= answer & carried & handicap
        # The move may yet win, if it can spare one of the helpers that the loss is blamed on.
        wasted = answer & helpers & ~handicap
        while wasted:
            _add_try(ladder, step, step.move, step.barred | wasted & -wasted)
            wasted &= wasted - 1
    return _try_next(layout, ladder, step, following, helpers)


@kernel
def _plan(layout: Layout, ladder: Ladder, step: _Step, helpers: int) -> None:
    """Put a position's moves on the agenda, so that those of dealt cards come first."""
    in_place, locked, _ = read_columns(layout, step.key)
    table = freed(layout, locked, layout.pack & ~(in_place | step.stock | helpers), helpers)
    step.locked, step.loose, step.highest, step.gaps = locked, table.loose, table.up, table.gaps
    upward, across = plausible_moves(layout, table, step.stock & ~helpers)
    step.reason = (upward | across) & step.handicap
    for movers in (step.stock & ~step.handicap, locked):
        for goes_up in range(2):
            cards = (upward if goes_up else across) & movers
            while cards:
                _add_try(ladder, step, 2 * lowest_bit(cards) + goes_up, wide(0))
                cards &= cards - 1


@kernel
def _add_try(ladder: Ladder, step: _Step, move: int, barred: int) -> None:
    ladder.agenda[step.tries] = barred << 8 | move
    step.tries += 1


@kernel
def _try_next(layout: Layout, ladder: Ladder, step: _Step, following: _Step, helpers: int) -> int:
    table = Table(step.locked, step.loose, step.highest, helpers, step.gaps)
    spent = step.handicap & helpers
    while step.tries > step.first_try:
        step.tries -= 1
        step.move, step.barred = ladder.agenda[step.tries] & 0xFF, ladder.agenda[step.tries] >> 8
        moment = before(table, step.move, step.barred)
        step.down = arrange(layout, table, moment, spent)
        if step.down != IMPOSSIBLE:
            key = after(layout, step.key, Table(step.locked, 0, 0, step.stock, 0), step.move & ~1)
            stock = step.stock & ~(step.down | 1 << (step.move >> 1))
            _begin(following, key, stock, step.rung, step.tries)
            return OPEN
        step.reason |= _to_blame(layout, table, moment, spent, step.reason & helpers)
    reason: int = step.reason
    return reason


@kernel
def _to_blame(layout: Layout, table: Table, moment: Moment, spent: int, blamed: int) -> int:
    """Add as few of the spent helpers to those blamed as leave no arrangement."""
    if blamed == spent or arrange(layout, table, moment, blamed) == IMPOSSIBLE:
        return blamed
    suspects = spent & ~blamed
    while suspects:
        suspect = suspects & -suspects
        suspects ^= suspect
        if arrange(layout, table, moment, spent ^ suspect) == IMPOSSIBLE:
            spent ^= suspect
    return spent
