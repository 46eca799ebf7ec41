"""Positions, deals and games made to order."""

import random
from dataclasses import replace
from itertools import count

import pytest

from kabal.engine.cards import Card, parse_cards
from kabal.engine.deals import Deal
from kabal.engine.position import Position
from kabal.engine.rules import all_rules, rules_for
from kabal.play.game import Game

DRAW_ONE = rules_for("klondike", draw=1)
DRAW_THREE = rules_for("klondike", draw=3)

every_variant = pytest.mark.parametrize(
    "rules", list(all_rules()), ids=lambda r: f"{r.game}-draw{r.draw}-suits{r.suit_count}"
)


def table(rules=DRAW_ONE, **piles):
    """Build a position from a few cards: ``table(t1="2C 5D | 9H 8S", w="4D", f1="3H")``.

    Cards before ``|`` are face down. A foundation is given by its top card, and the stock in
    the order it is drawn. Piles that are left out are empty.
    """
    serials = count()

    def numbered(cards):
        return tuple(replace(card, serial=next(serials)) for card in cards)

    def foundation(name):
        tops = parse_cards(piles.pop(name, ""))
        return numbered(Card(rank + 1, top.suit) for top in tops for rank in range(top.rank))

    columns = [piles.pop(f"t{n + 1}", "").rpartition("|") for n in range(len(rules.columns))]
    position = Position(
        rules=rules,
        stock=numbered(parse_cards(piles.pop("s", "")))[::-1],
        waste=numbered(parse_cards(piles.pop("w", ""))),
        foundations=tuple(foundation(f"f{n + 1}") for n in range(len(rules.suits))),
        columns=tuple(numbered(parse_cards(f"{down} {up}")) for down, _, up in columns),
        hidden=tuple(len(parse_cards(down)) for down, _, _ in columns),
    )
    assert not piles, f"no such piles: {piles}"
    return position


def game_at(position, *, stock_seen=True):
    """Start a game in the middle, at this position."""
    game = Game.start(Deal.numbered(position.rules, 1))
    return replace(game, frames=(game.frame._replace(position=position, stock_seen=stock_seen),))


def spell(position, name):
    """Spell one pile from bottom to top."""
    return " ".join(map(str, position.pile(name)))


def serial_of(position, code):
    """Find the serial by which commands and views name a card."""
    return next(card.serial for _, pile in position.piles() for card in pile if str(card) == code)


def wander(deal, seed, steps):
    """Yield the game after each of some random moves, which mostly leave the foundations be."""
    chance, game = random.Random(seed), Game.start(deal)
    yield game
    for _ in range(steps):
        moves = game.legal_moves()
        if not moves or game.is_won:
            return
        weights = [1 if move.source[0] == "f" else 6 for move in moves]
        game = game.play(chance.choices(moves, weights)[0])
        yield game


def easy_deal():
    """Return a Klondike deal as text, and moves that win it with one card drawn at a time."""
    pack = [Card(rank, suit) for rank in range(1, 14) for suit in "CDHS"]
    # The lowest cards lie on top of the columns, so each in turn can go straight up.
    places = [(row, column) for row in range(7) for column in range(row, 7)]
    cards = pack[:28][::-1] + pack[28:]
    sources = [f"t{column + 1}" for _, column in reversed(places)] + ["w"] * 24
    moves = []
    for source, card in zip(sources, pack, strict=True):
        moves += ["draw"] * (source == "w") + [f"{source}-f{'CDHS'.index(card.suit) + 1}"]
    return " ".join(map(str, cards)), moves
