"""Proves and grades a goal that has no limit on moves, from the whole graph of its tables."""

from collections import defaultdict
from functools import cache
from math import exp

from benchmarks.greedy import gain
from kabal.engine.notation import COLUMN, DRAW, Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.play.assist import goes_up, moved_card
from kabal.puzzles.goals import Goal
from tools.puzzles.fitness import (
    FEWEST_WRONG_STARTS,
    Proof,
    require,
    require_wrong_starts,
    touches_hidden,
)
from tools.puzzles.grading import POINTS_PER_STEP, WHIM, graded
from tools.puzzles.graph import Graph, Table

_CARD_MOVES = range(4, 13)
_MOST_MOVES = 18
_FEWEST_NEEDED = {"most": 2, "row": 6}
_POINTS_PER_CARD, _POINTS_PER_FREED = 4, 2
# Among covered cards most moves are forced, and take less thought than one between columns.
_WEIGHT_OF_A_TAP = 0.6

_Moves = dict[Table, dict[Table, Move]]


def appeal(before: Position, after: Position) -> int:
    """Say how good a move looks. Where cards cover others, it is to take and to free many."""
    if not before.rules.covered:
        return gain(before, after) if before.stock == after.stock else 0
    piles = zip(before.rules.row(COLUMN), before.columns, after.columns, strict=True)
    taken = {pile.name for pile, was, left in piles if was and not left}
    under = (pile.name for pile in before.rules.covered if not taken.isdisjoint(pile.covered_by))
    is_alone = sum(map(len, after.foundations)) == sum(map(len, before.foundations)) + 1
    freed = sum(not after.is_covered(name) for name in under)
    # A card that goes up alone costs no partner, so it is worth taking even from the stock.
    return _POINTS_PER_CARD * len(taken) + _POINTS_PER_FREED * freed + is_alone


def fewest_wrong(rules: Rules) -> int:
    """Say how many first moves must fail. Among columns, a fork is seldom wider than two."""
    return FEWEST_WRONG_STARTS if rules.covered else 1


def prove_played_out(goal: Goal, graph: Graph) -> Proof:
    """Raise `UnfitError` unless it is a puzzle. A number to reach is the highest there is."""
    moves = graph.tables_from(goal)
    root = next(iter(moves))
    if goal.theme in _FEWEST_NEEDED:
        goal = goal._replace(needed=max(goal.progress(table.position) for table in moves))
        require(goal.needed >= _FEWEST_NEEDED[goal.theme], "the answer is too short")
    left = _moves_left(goal, moves)
    require(left.get(root, _MOST_MOVES + 1) <= _MOST_MOVES, "there is no short answer")
    # A move that can be played back decides nothing.
    starts = {to for to in moves[root] if root not in moves[to]}
    require_wrong_starts(len(starts), len(starts & left.keys()), fewest_wrong(goal.start.rules))
    for table in filter(left.get, left):
        for to, move in moves[table].items():
            is_lucky = to in left and touches_hidden(goal.start, table.position, move)
            require(not is_lucky, "an answer needs luck")
    line = _line(goal, graph, left)
    require(sum(move != DRAW for move in line) in _CARD_MOVES, "the answer is too short or long")
    is_plain = goal.theme == "most" and _is_met_by_sending_up(goal, moves, root)
    fails = not is_plain and left.keys().isdisjoint(_obvious(goal, root, starts))
    length = len(line) * (_WEIGHT_OF_A_TAP if goal.start.rules.covered else 1)
    return Proof(line, graded(length, _chance(goal, moves, left, root), obvious_fails=fails))


def _moves_left(goal: Goal, moves: _Moves) -> dict[Table, int]:
    """Count the fewest moves to the goal, from each table where it can still be met."""
    before = defaultdict(list)
    for table, following in moves.items():
        for to in following:
            before[to].append(table)
    waiting = [table for table in moves if goal.is_met(table.position)]
    left = dict.fromkeys(waiting, 0)
    for table in waiting:
        for earlier in before[table]:
            if earlier not in left:
                left[earlier] = left[table] + 1
                waiting.append(earlier)
    return left


def _line(goal: Goal, graph: Graph, left: dict[Table, int]) -> tuple[Move, ...]:
    """Spell a shortest answer that draws late, and that ends by moving the goal's own card."""
    line, position = [], goal.start
    for count in reversed(range(left[graph.table(position)])):
        following = graph.following(position, may_draw=goal.may_draw)
        right = [(move, to) for move, to in following if left.get(graph.table(to)) == count]
        move, after = min(right, key=lambda each: each[0] == DRAW)
        if not count and goal.card and moved_card(position, move) != goal.card:
            move = Move(move.target, move.source)
        line.append(move)
        position = after
    return tuple(line)


def _towards(goal: Goal, before: Position, after: Position) -> int:
    """Say how good a move looks with an eye on the goal."""
    steps = goal.progress(after) - goal.progress(before)
    if goal.card:
        place, _ = before.find(goal.card.serial)
        steps += len(in_the_way(before, place)) - len(in_the_way(after, place))
    return appeal(before, after) + POINTS_PER_STEP * steps


def in_the_way(position: Position, name: str) -> set[str]:
    """Name the places that must be emptied before this one is free."""
    covers = set(filter(position.pile, position.rules.pile[name].covered_by))
    return covers.union(*(in_the_way(position, cover) for cover in covers))


def _obvious(goal: Goal, root: Table, starts: set[Table]) -> set[Table]:
    """Find where the best-looking moves lead, with an eye on the goal and without. Ties count."""
    plain = {to: appeal(root.position, to.position) for to in starts}
    aimed = {to: _towards(goal, root.position, to.position) for to in starts}
    return {to for looks in (plain, aimed) for to in looks if looks[to] == max(looks.values())}


def _is_met_by_sending_up(goal: Goal, moves: _Moves, table: Table) -> bool:
    """Whether it is enough to send a card up whenever one can go, and else to draw."""
    ups = [to for to, move in moves[table].items() if goes_up(move)]
    following = ups or [to for to, move in moves[table].items() if move == DRAW]
    return goal.is_met(table.position) or any(
        _is_met_by_sending_up(goal, moves, to) for to in following
    )


def _chance(goal: Goal, moves: _Moves, left: dict[Table, int], root: Table) -> float:
    """Work out how likely the casual player is to succeed, in twice the moves that it takes."""

    @cache
    def odds(table: Table) -> dict[Table, float]:
        return {to: exp(_towards(goal, table.position, to.position) / WHIM) for to in moves[table]}

    @cache
    def chance(table: Table, patience: int) -> float:
        if left.get(table, patience + 1) > patience:
            return 0
        # Anyone sees a goal that is one move away.
        if left[table] <= 1:
            return 1
        total = sum(weight * chance(to, patience - 1) for to, weight in odds(table).items())
        return total / sum(odds(table).values())

    return chance(root, 2 * left[root])
