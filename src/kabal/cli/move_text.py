"""A line of moves as people type it, and as they read it."""

import re
from collections.abc import Sequence
from itertools import groupby

from kabal.coach.explaining.steps import Step, steps_of
from kabal.engine.cards import Card
from kabal.engine.notation import DRAW, STOCK, WASTE, Move
from kabal.engine.position import Position
from kabal.play.game import Frame

# The brackets and quotes are those of a list that is pasted from --json.
_WORD = re.compile(r"""draw\s*[x×]\s*([1-9][0-9]?)\b|(?:\s*[-–:]\s*|[^][\s,;"'])+""", re.IGNORECASE)
_RANKS = {1: "ace", 11: "jack", 12: "queen", 13: "king"}
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def parse_moves(text: str) -> tuple[Move, ...]:
    """Read moves parted by spaces, commas or semicolons.

    >>> parse_moves("draw x2, w-t3")
    (<Move draw>, <Move draw>, <Move w-t3>)
    """
    moves: list[Move] = []
    for word in _WORD.finditer(" ".join(text.split())):
        moves += [DRAW] * int(word[1]) if word[1] else [Move.parse(word[0])]
    return tuple(moves)


def in_words(position: Position, moves: Sequence[Move]) -> list[str]:
    """Write a line for each move or run of draws: its number, its spelling and what it does."""
    steps = steps_of(Frame.at(position)._replace(stock_seen=True), moves)
    lines, number = [], 1
    for is_draw, group in groupby(steps, key=lambda step: step.is_draw):
        for run in [list(group)] if is_draw else [[step] for step in group]:
            count = sum(len(step.moves) for step in run)
            spelling = str(run[0].move) + (f" x{count}" if count > 1 else "")
            words = _draws(run, count) if is_draw else _transfer(run[0])
            lines.append(f"{number:>3}. {spelling:<10} {words[0].upper()}{words[1:]}")
            number += count
    return lines


def _draws(run: list[Step], count: int) -> str:
    last = run[-1]
    if not last.after.rules.has_waste:
        return "deal a new row" if count == 1 else f"deal {count} new rows"
    words = "draw" if count == 1 else f"draw {count} times"
    return f"{words}, so that the {_card(last.card)} comes up" if last.card else words


def _transfer(step: Step) -> str:
    """The words are those of the page's list of moves."""
    table, (source, target, size) = step.before, step.move
    cards = _card(table.pile(source)[-size]) + (f" and {size - 1} more" if size > 1 else "")
    taken = f"the {cards} from {_pile(table, source)}"
    if step.is_pair and step.base:
        return f"remove {taken} and the {_card(step.base)} from {_pile(table, target)}"
    if target == table.rules.pairs_to:
        return f"remove {taken}"
    onto = f", on the {_card(step.base)}" if step.base and not step.goes_up else ""
    return f"{taken} to {_pile(table, target)}{onto}"


def _card(card: Card) -> str:
    return f"{_RANKS.get(card.rank, card.rank)} of {_SUITS[card.suit]}"


def _pile(table: Position, name: str) -> str:
    pile = table.rules.pile[name]
    title = pile.title.format(**table.rules.title_values(pile)).lower()
    return f"the {title}" if name in {STOCK, WASTE} else title
