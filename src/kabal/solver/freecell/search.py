"""Decides a position with the complete search, and then looks for a shorter win with a beam."""

from collections.abc import Iterable, Iterator
from ctypes import c_int64

from kabal.engine.deals import Deal
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.games.freecell.shuffle import MICROSOFT_NUMBERS, microsoft_shuffled
from kabal.solver.back_end import reserved, zeroed
from kabal.solver.budget import Budget, Finding, Verdict
from kabal.solver.floor import floor_of
from kabal.solver.freecell.beam import sweep
from kabal.solver.freecell.best_first import EXHAUSTED, FULL, PAUSED, SMALL_STORE, advance
from kabal.solver.freecell.cardsets import CARDS
from kabal.solver.freecell.costs import placed
from kabal.solver.freecell.frontier import BYTES_PER_NODE, Nodes, Task, new_store
from kabal.solver.freecell.numbered import Batch, decide_deals
from kabal.solver.freecell.table import REFUSED, moves_of, table_of
from kabal.solver.freecell.tidying import TOO_LONG, Desk, write_win
from kabal.solver.freecell.weights import QUICK, SHORT, WILD, Weights
from kabal.solver.kernels import PlainDeal

ENTRIES = (advance, sweep, write_win, decide_deals)

_SLICE = 8000
_MOST_NODES = 1 << 27
"""The hash table's arithmetic has room for no more."""
_WIDTH = 400
_LAYERS = 64
_GROWTH = 3
_FIRST_TRY = 20_000
_FIRST_TRY_SECONDS = 0.05


def search(position: Position, budget: Budget) -> Finding:
    """Decide a position."""
    most, task = min((budget.usable_mb << 20) // BYTES_PER_NODE, _MOST_NODES), zeroed(Task)
    for capacity, weights in _rounds(most):
        outcome, win = _best_first(position, budget, task, capacity, weights)
        if outcome != FULL:
            break
    if outcome < 0:
        return Finding(_verdict(outcome), [], task.expanded)
    floor = floor_of(position)
    wins = [win, *_swept(position, budget, task, most, floor)]
    if (best := min((moves for moves in wins if moves is not None), key=len, default=None)) is None:
        return Finding("unknown", [], task.expanded)
    return Finding("winnable", best, task.expanded, shortest=len(best) == floor)


def _swept(
    position: Position, budget: Budget, task: Task, most: int, floor: int
) -> Iterator[list[Move] | None]:
    """Yield the beam's win and, if the shortest is wanted, those of ever wider beams."""
    wanted, last_room = _WIDTH * _LAYERS, _LAYERS - 1
    while (
        budget.shortens and (room := budget.allowance(task.expanded, min(wanted, most))) > last_room
    ):
        yield (win := _beam(position, budget, task, room))
        had_every_board = task.size < room // _LAYERS
        if not budget.shortest or had_every_board or (win is not None and len(win) == floor):
            return
        last_room, wanted = room, _GROWTH * room


def _beam(position: Position, budget: Budget, task: Task, room: int) -> list[Move] | None:
    """Sweep in a store of its own, which is gone before a larger one is made."""
    table, weights, store = table_of(position), placed(SHORT), new_store(room)
    last, task.size = PAUSED, 0
    while last == PAUSED and (allowed := budget.allowance(task.expanded, _SLICE)):
        last = sweep(table, weights, task, *store, room // _LAYERS, 0, task.expanded + allowed)
    return _moves_to(position, store.nodes, last)


def _rounds(most: int) -> Iterator[tuple[int, Weights]]:
    """Only a large store can prove a loss, but many small and wild attempts find a win sooner."""
    yield (capacity := SMALL_STORE), QUICK
    while capacity < most:
        yield (capacity := min(4 * capacity, most)), QUICK
        yield from [(SMALL_STORE, WILD)] * (capacity // (2 * SMALL_STORE))


def _best_first(
    position: Position, budget: Budget, task: Task, capacity: int, weights: Weights
) -> tuple[int, list[Move] | None]:
    """Search anew until a store is full. Return what `advance` last did, and any win."""
    table, store, outcome = table_of(position), new_store(capacity), PAUSED
    task.capacity = task.size = 0
    while outcome == PAUSED and (allowed := budget.allowance(task.expanded, _SLICE)):
        outcome = advance(table, placed(weights), task, *store, task.expanded + allowed)
    return outcome, _moves_to(position, store.nodes, outcome)


def quick_verdicts(
    rules: Rules, given: Iterable[PlainDeal], budget: Budget
) -> list[Verdict | None]:
    """Give Microsoft's deals the start of `search`, with no Python between one and the next."""
    numbers = [each if isinstance(each, int) and each < MICROSOFT_NUMBERS else 0 for each in given]
    has_time = budget.seconds is None or budget.seconds >= _FIRST_TRY_SECONDS
    is_dealt_alike = rules.shuffle is microsoft_shuffled and len(rules.pack()) == CARDS
    if not (has_time and is_dealt_alike and _is_dealt_in_rows(rules)):
        return [None] * len(numbers)
    batch, deals = zeroed(Batch), reserved(c_int64 * len(numbers))
    batch.table = table_of(Deal.numbered(rules, 1).start())
    deals[:] = [*numbers]
    limit = min(budget.nodes or _FIRST_TRY, _FIRST_TRY)
    decide_deals(batch, placed(QUICK), *new_store(SMALL_STORE), deals, limit)
    return [None if outcome in {PAUSED, FULL} else _verdict(outcome) for outcome in deals[:]]


def _verdict(outcome: int) -> Verdict:
    return "winnable" if outcome >= 0 else "unwinnable" if outcome == EXHAUSTED else "unknown"


def _is_dealt_in_rows(rules: Rules) -> bool:
    width = len(rules.columns)
    return rules.columns == tuple(len(range(column, CARDS, width)) for column in range(width))


def _moves_to(position: Position, nodes: Nodes, last: int) -> list[Move] | None:
    if last < 0:
        return None
    desk = zeroed(Desk)
    if (size := write_win(table_of(position), nodes, last, desk)) == REFUSED:
        raise AssertionError(f"The referee refuses the solver's moves:\n{position}")
    return None if size == TOO_LONG else moves_of(position, desk.line.moves[:size])
