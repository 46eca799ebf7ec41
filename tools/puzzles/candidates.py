"""Plays a deal, and picks the positions that are worth a search."""

import random
from collections.abc import Iterator
from itertools import accumulate
from operator import sub

from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position
from kabal.play.assist import goes_up, moved_card
from kabal.puzzles.goals import Goal, Theme
from kabal.puzzles.judging import card_moves
from tools.puzzles.proving import (
    FEWEST_MOVES,
    MOST_MOVES,
    covered_waste,
    suits_theme,
    winning_moves,
)
from tools.puzzles.search import Step, steps_from

# With more moves to choose from, a table takes too long both to search and to read.
_MOST_CHOICES = 18
_MOST_FACE_UP = 16
_FEWEST_HIDDEN = 3
_MOST_SHARE_UP = 0.6
_MOST_EMPTY_CELLS = 1
_FEWEST_ON_TOP = 2


def before_goals(deal: Deal, line: list[Move], theme: Theme) -> Iterator[Goal]:
    """Yield the goals that a line meets in a few moves, with no draw."""
    tables = list(accumulate(line, apply, initial=deal.start()))
    for end, last in enumerate(line, 1):
        card = moved_card(tables[end - 1], last) if theme == "up" and goes_up(last) else None
        if not Goal(theme, tables[end - 1], card).is_met(tables[end]):
            continue
        for first in range(max(0, end - MOST_MOVES - 1), end - FEWEST_MOVES + 1):
            goal = Goal(theme, start := tables[first], card)
            if (
                DRAW not in line[first:end]
                and suits_theme(theme, start)
                and goal.is_met(tables[end])
                and not any(map(goal.is_met, tables[first:end]))
                and start.hidden == tables[end - 1].hidden
                and not (card and start.find(card.serial)[1] <= _FEWEST_ON_TOP)
                and _is_worth_a_look(start, theme)
            ):
                covered = covered_waste(start)
                stock, waste = start.stock + start.waste[:covered], start.waste[covered:]
                yield goal._replace(start=start._replace(stock=stock, waste=waste))


def _is_worth_a_look(start: Position, theme: Theme) -> bool:
    """Leave out tables that are hard to read, and goals that no player would care for."""
    rules = start.rules
    is_as_good_as_won = (rules.dealt_face_down and sum(start.hidden) < _FEWEST_HIDDEN) or sum(
        map(len, start.foundations)
    ) > _MOST_SHARE_UP * len(rules.pack())
    has_gap_to_spare = theme == "gap" and rules.only_king_in_gap and not all(start.columns)
    return (
        not (is_as_good_as_won or has_gap_to_spare)
        and start.cells.count(()) <= _MOST_EMPTY_CELLS
        and max(map(sub, map(len, start.columns), start.hidden)) <= _MOST_FACE_UP
        and len(card_moves(start)) <= _MOST_CHOICES
    )


def forks(deal: Deal) -> Iterator[Goal]:
    """Yield the tables at which the solver wins after just one of the moves that decide.

    They are rare on a good line. So this player spends every move that the win can spare before
    it turns a card, which leaves only those that are needed and those that lose.
    """
    position, chance = deal.start(), random.Random(deal.number)
    while any(position.hidden):
        if winning_moves(drawn := _drawn_through(position)):
            position = drawn
        steps = [step for step in steps_from(position, may_draw=True) if not step.is_harmless]
        chance.shuffle(steps)
        steps.sort(key=lambda step: step.after.hidden != step.before.hidden)
        winning = (step for step in steps if winning_moves(step.after))
        step = next(winning, None)
        if step is None:
            if (turned := _after_next_turn(position)) is None:
                return
            position = turned
            continue
        if _is_fork(position, steps, step, winning):
            yield Goal("only", position)
        position = step.after


def _is_fork(position: Position, steps: list[Step], first: Step, others: Iterator[Step]) -> bool:
    return (
        suits_theme("only", position)
        and any(step.essence != first.essence for step in steps)
        and all(step.essence == first.essence for step in others)
    )


def _drawn_through(position: Position) -> Position:
    while position.stock:
        position = apply(position, DRAW)
    return position


def _after_next_turn(position: Position) -> Position | None:
    tables = accumulate(winning_moves(position), apply, initial=position)
    return next((each for each in tables if each.hidden != position.hidden), None)
