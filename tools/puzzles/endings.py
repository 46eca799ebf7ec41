"""Plays a deal, and picks the goals on a last pass that are worth a proof."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, groupby
from operator import attrgetter

from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, WASTE, Move
from kabal.engine.position import Position
from kabal.puzzles.goals import Goal, Theme, peaks
from tools.puzzles.graph import Graph, Table
from tools.puzzles.last_pass import appeal, fewest_wrong, in_the_way
from tools.puzzles.proving import winning_moves
from tools.puzzles.search import TooLargeError

# More cards take too long to read: in the stock, there and in the waste, and to clear for a win.
_MOST_IN_STOCK, _MOST_IN_HAND, _MOST_TO_CLEAR = 10, 18, 14
_MOST_ON_A_PEAK = 6


def on_last_pass(deal: Deal, theme: Theme, graph: Graph) -> Iterator[Goal]:
    """Yield goals at the forks on a player's way and beside it, the earliest first.

    The solver leads where much must go right, and else a greedy player.
    Any pass can be the last, as the player may first have drawn through the others.
    """
    start, last = deal.start(), (deal.rules.passes or 1) - 1
    if deal.rules.covered:
        # Nearly every line of any length would run into a card that turns.
        start = start._replace(hidden=(0,) * len(start.hidden))
    line = winning_moves(deal.start()) if theme in {"win", "most"} else []
    is_led = line or theme == "win"
    way = accumulate(line, apply, initial=start) if is_led else _greedy_way(start, graph)
    for _, tables in groupby(way, attrgetter("turnovers")):
        goals = _goals_at(theme, [table._replace(turnovers=last) for table in tables])
        near: dict[Table, dict[Table, Move]] = {}
        with suppress(TooLargeError):
            for goal in filter(_is_quick_to_read, reversed(goals)):
                near = graph.tables_from(goal) | near
        for table, moves in near.items():
            goal = Goal(theme, table.position)
            if len(moves) > fewest_wrong(deal.rules) and _is_quick_to_read(goal):
                yield from _with_each_card(goal) if theme == "remove" else [goal]


def _greedy_way(position: Position, graph: Graph) -> Iterator[Position]:
    """Take the best-looking move while any gains, and else draw."""
    while not position.is_won:
        yield position
        following = dict(graph.following(position, may_draw=True))
        drawn = following.pop(DRAW, None)
        best = max(following.values(), key=partial(appeal, position), default=None)
        if best and appeal(position, best) > 0:
            position = best
        elif drawn:
            position = drawn
        else:
            return


def _goals_at(theme: Theme, tables: list[Position]) -> list[Goal]:
    if not Goal(theme, tables[0]).may_draw:
        firsts = [next(same) for _, same in groupby(tables, attrgetter("columns"))]
        if theme == "peak":
            firsts = list(filter(_has_a_low_peak, firsts))
        tables = [drawn for table in firsts for drawn in _forks_by_drawing(table)]
    return [Goal(theme, table) for table in tables]


def _has_a_low_peak(table: Position) -> bool:
    standing = filter(table.pile, peaks(table.rules))
    return any(len(in_the_way(table, peak)) <= _MOST_ON_A_PEAK for peak in standing)


def _forks_by_drawing(table: Position) -> Iterator[Position]:
    """The player might have drawn on, so try each rank to come that takes several free cards."""
    rules, met = table.rules, set()
    free = [table.pile(pile.name)[-1].rank for pile in rules.sources if table.liftable(pile.name)]
    while table.stock:
        taken = rules.pile[WASTE].takes.ranks[table.waste[-1].rank]
        if taken not in met and sum(rank in taken for rank in free) > fewest_wrong(rules):
            yield table
        met.add(taken)
        table = apply(table, DRAW)


def _with_each_card(goal: Goal) -> Iterator[Goal]:
    table = goal.start
    buried = (pile.name for pile in table.rules.covered if table.is_covered(pile.name))
    return (goal._replace(card=card) for name in buried for card in table.pile(name))


def _is_quick_to_read(goal: Goal) -> bool:
    table = goal.start
    hand = table.stock + (table.waste if table.rules.pile[WASTE].lifts != "nothing" else ())
    return not goal.may_draw or (
        0 < len(table.stock) <= _MOST_IN_STOCK
        and len(hand) <= _MOST_IN_HAND
        and (goal.theme != "win" or sum(map(len, table.columns)) <= _MOST_TO_CLEAR)
    )
