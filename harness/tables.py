"""Positions, deals and games made to order."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, cycle

import pytest

from kabal.engine import piles
from kabal.engine.cards import KING, Card, parse_cards
from kabal.engine.deals import Deal
from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import CELL, FOUNDATION, Move
from kabal.engine.piles import ANY_RANK
from kabal.engine.position import Pile, Position
from kabal.engine.rules import Rules
from kabal.games import rules_for, strict_rules
from kabal.play.game import Game

DRAW_ONE = rules_for("klondike", draw=1)
DRAW_THREE = rules_for("klondike", draw=3)
DOUBLE = rules_for("double-klondike", draw=1)
DOUBLE_THREE = rules_for("double-klondike", draw=3)
SPIDER = rules_for("spider", suits=4)
SPIDER_GAPS = rules_for("spider", suits=2, gaps=1)
THIEVES = rules_for("forty-thieves")
ONE_PASS = rules_for("klondike", draw=1, passes=1)
THREE_PASSES = rules_for("klondike", draw=3, passes=3)
FREECELL = rules_for("freecell")
PYRAMID = rules_for("pyramid")
TRIPEAKS = rules_for("tripeaks")


def variant_name(rules: Rules) -> str:
    """Name a game with its options: ``spider-suits2``."""
    return rules.key.replace("/", "-")


every_variant = pytest.mark.parametrize("rules", list(strict_rules()), ids=variant_name)


def miniature_of(
    rules: Rules, *, columns: Iterable[int], top_rank: int = KING, suits: str = ""
) -> Rules:
    """Shrink a game until it can be searched exhaustively."""
    suits, gap = suits or rules.suits, [top_rank] if rules.only_king_in_gap else ANY_RANK
    table = (
        *(pile for pile in rules.piles if pile.place.zone == "hand"),
        *piles.row_of(rules.pile["f1"], len(suits)),
        *piles.columns(columns, rules.build, gap=gap, face_down=rules.dealt_face_down),
    )
    return replace(rules, piles=table, top_rank=top_rank, suits=suits)


def table(rules: Rules = DRAW_ONE, **piles: str) -> Position:
    """Build a position from a few cards: ``table(t1="2C 5D | 9H 8S", w="4D", f1="3H")``.

    Cards before ``|`` are face down. A foundation is given by its top card, and the stock in
    the order it is drawn. Piles that are left out are empty.
    """
    serials = count()

    def numbered(cards: Iterable[Card]) -> Pile:
        return tuple(replace(card, serial=next(serials)) for card in cards)

    def foundation(name: str) -> Pile:
        tops = parse_cards(piles.pop(name, ""))
        return numbered(Card(rank + 1, top.suit) for top in tops for rank in range(top.rank))

    columns = [piles.pop(f"t{n + 1}", "").rpartition("|") for n in range(len(rules.columns))]
    position = Position(
        rules=rules,
        stock=numbered(parse_cards(piles.pop("s", "")))[::-1],
        waste=numbered(parse_cards(piles.pop("w", ""))),
        foundations=tuple(foundation(f"f{n + 1}") for n in range(len(rules.row(FOUNDATION)))),
        columns=tuple(numbered(parse_cards(f"{down} {up}")) for down, _, up in columns),
        hidden=tuple(len(parse_cards(down)) for down, _, _ in columns),
        cells=tuple(numbered(parse_cards(piles.pop(cell.name, ""))) for cell in rules.row(CELL)),
    )
    assert not piles, f"no such piles: {piles}"
    return position


def game_at(position: Position, *, stock_seen: bool = True) -> Game:
    """Start a game in the middle, at this position."""
    game = Game.start(Deal.numbered(position.rules, 1))
    return replace(game, frames=(game.frame._replace(position=position, stock_seen=stock_seen),))


def spell(position: Position, name: str) -> str:
    """Spell one pile from bottom to top."""
    return " ".join(map(str, position.pile(name)))


def serial_of(position: Position, code: str) -> int:
    """Find the serial by which commands and views name a card."""
    return next(card.serial for _, pile in position.piles() for card in pile if str(card) == code)


def wander(game: Game, seed: int, steps: int) -> Iterator[Game]:
    """Yield the game after each of some random moves, which mostly leave the foundations be."""
    chance = random.Random(seed)
    yield game
    for _ in range(steps):
        moves = game.legal_moves()
        if not moves or game.is_won:
            return
        weights = [1 if move.source[0] == "f" else 6 for move in moves]
        game = game.play(chance.choices(moves, weights)[0])
        yield game


def after(position: Position, moves: str) -> Position:
    """Play moves, each of which must also be listed as legal."""
    for move in map(Move.parse, moves.split()):
        assert move in legal_moves(position)
        position = apply(position, move)
    return position


def dealing_order(sizes: Sequence[int]) -> list[int]:
    """List the column that each card is dealt to."""
    return [n for row in range(max(sizes)) for n, size in enumerate(sizes) if row < size]


def easy_deal(rules: Rules = DRAW_ONE) -> tuple[str, list[str]]:
    """Return a deal as text, and moves that win it."""
    if rules.builds_down:
        cards, moves = _easy_runs(rules) if rules.whole_runs_leave else _easy_foundations(rules)
    else:
        cards, moves = _easy_pairs(rules) if rules.pairs_to else _easy_peaks(rules)
    return " ".join(map(str, cards)), moves


def easy_game(rules: Rules) -> tuple[Game, list[str]]:
    """Return the start of `easy_deal`, and its moves."""
    cards, moves = easy_deal(rules)
    return Game.start(Deal.of_cards(rules, parse_cards(cards))), moves


def _easy_foundations(rules: Rules) -> tuple[list[Card], list[str]]:
    """Put the lowest cards on top, so that each in turn can go straight up."""
    pack = [Card(rank, suit) for rank in range(1, 14) for suit in rules.suits]
    targets = cycle(range(1, len(rules.suits) + 1))
    places = dealing_order(rules.columns)
    cards = pack[: len(places)][::-1]
    moves = [f"t{column + 1}-f{next(targets)}" for column in reversed(places)]
    for first in range(len(places), len(pack), rules.draw):
        fan = pack[first : first + rules.draw]
        cards += fan[::-1]
        moves += ["draw", *(f"w-f{next(targets)}" for _ in fan)]
    return cards, moves


def _easy_pairs(rules: Rules) -> tuple[list[Card], list[str]]:
    """Lay partners side by side, with a king first in each row that has an odd card."""
    pairs = [
        Card(rank, s) for s in rules.suits for low in range(1, 7) for rank in (low, KING - low)
    ]
    kings, spare = (Card(KING, suit) for suit in rules.suits), iter(pairs)
    cards, moves = list[Card](), []
    for size in range(1, 8):
        if size % 2:
            cards.append(next(kings))
            moves.append(f"t{len(cards)}-f1")
        for _ in range(size // 2):
            cards += [next(spare), next(spare)]
            moves.append(f"t{len(cards) - 1}-t{len(cards)}")
    return [*cards, *spare], ["draw", "s-w", *reversed(moves)]


def _easy_peaks(rules: Rules) -> tuple[list[Card], list[str]]:
    """After one draw, each card from the last place to the first is one higher than the last."""
    pack, size = rules.pack(), len(rules.columns)
    cards = [*pack[size:0:-1], pack[-1], pack[0], *pack[size + 1 : -1]]
    return cards, ["draw", *(f"t{number}-w" for number in range(size, 0, -1))]


def _easy_runs(rules: Rules) -> tuple[list[Card], list[str]]:
    """Deal the whole stock first. Each king then finds its run on top of the other columns."""
    width = len(rules.columns)
    rows = (len(rules.pack()) - sum(rules.columns)) // width
    places = dealing_order(rules.columns) + list(range(width)) * rows
    left = [[place for place, to in enumerate(places) if to == n] for n in range(width)]
    cards, moves = {}, ["draw"] * rows
    for suit in rules.suits:
        home = min((n for n in range(width) if left[n]), key=lambda n: len(left[n]))
        cards[left[home].pop()] = Card(13, suit)
        for rank in range(12, 0, -1):
            source = max((n for n in range(width) if n != home), key=lambda n: len(left[n]))
            cards[left[source].pop()] = Card(rank, suit)
            moves.append(f"t{source + 1}-t{home + 1}")
    return [cards[place] for place in sorted(cards)], moves
