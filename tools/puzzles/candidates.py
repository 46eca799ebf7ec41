"""Plays a deal, and picks the positions that are worth a search."""

import random
from collections.abc import Iterator
from itertools import accumulate
from operator import sub

from kabal.engine.deals import Deal
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position
from kabal.puzzles.judging import card_moves, is_reached
from kabal.puzzles.puzzle import Theme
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


def before_goals(deal: Deal, line: list[Move], theme: Theme) -> Iterator[Position]:
    """Yield the tables from which a line reaches a goal in a few moves, with no draw."""
    tables = list(accumulate(line, apply, initial=deal.start()))
    for end in range(1, len(tables)):
        if not is_reached(theme, tables[end - 1], tables[end]):
            continue
        for first in range(max(0, end - MOST_MOVES - 1), end - FEWEST_MOVES + 1):
            start = tables[first]
            if (
                DRAW not in line[first:end]
                and suits_theme(theme, start)
                and is_reached(theme, start, tables[end])
                and not any(is_reached(theme, start, each) for each in tables[first:end])
                and start.hidden == tables[end - 1].hidden
                and _is_worth_a_look(start, theme)
            ):
                covered = covered_waste(start)
                stock, waste = start.stock + start.waste[:covered], start.waste[covered:]
                yield start._replace(stock=stock, waste=waste)


def _is_worth_a_look(start: Position, theme: Theme) -> bool:
    """Leave out tables that are hard to read, and goals that no player would care for."""
    rules = start.rules
    is_as_good_as_won = (rules.dealt_face_down and sum(start.hidden) < _FEWEST_HIDDEN) or sum(
        map(len, start.foundations)
    ) > _MOST_SHARE_UP * len(rules.pack())
    has_gap_to_spare = theme == "gap" and rules.only_king_in_gap and not all(start.columns)
    return (
        not (is_as_good_as_won or has_gap_to_spare)
        and max(map(sub, map(len, start.columns), start.hidden)) <= _MOST_FACE_UP
        and len(card_moves(start)) <= _MOST_CHOICES
    )


def forks(deal: Deal) -> Iterator[Position]:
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
            yield position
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
