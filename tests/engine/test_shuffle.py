"""Deal numbers give the same cards for ever, and every order is equally likely."""

from collections import Counter
from hashlib import sha256
from math import sqrt

import pytest

import kabal
from harness.tables import every_variant, variant_name
from kabal.engine.cards import spell_cards
from kabal.engine.deals import Deal
from kabal.engine.shuffle import shuffled

# Computed by a separate program, from the description of the shuffle. Never change these.
GOLDEN = {
    1: (
        "7D 9C 4D 8H 8D 5S JD 6D 9S JC 5D KD 3C 2D JH 5H 7H 4H 2C AD 6S KC KH TH TS JS "
        "TD 8S QC 4S 6C 7C AS 5C AH KS 6H QS QH QD 9D 3D 3S AC 4C 2H 8C TC 3H 2S 9H 7S"
    ),
    2: (
        "QH 3S 4C 5H 7H 2D KH TD AC 6C 7S 3C QC 7D 6H JH TC 9S JD 8C 4D 5S 2S 4H AD QD "
        "6S 8H 3H 9D 6D JS AS 5C JC AH KC 2H 7C 4S 9C TH 5D TS QS KS 8S KD 3D 2C 8D 9H"
    ),
    1234567: (
        "7D 3S 8C AH JH 7S JC 6D AD 3C 6S 6C KD 8S 4C 4S 7C 5C KS JS QH AC TH 3D 5D AS "
        "KH 9D 3H QC 7H 2C 6H TS 2S 8D 5H 9H 9S 2H TC 2D QS KC TD 5S 9C 4H QD JD 4D 8H"
    ),
    4294967297: (
        "AH 9S TS 4S 4C 3D TD 8S JS KC KS 7H KD QD 9H 7D 3S 7S 3C QH 4D TC 6S 3H 9D 2H "
        "5H QC QS 9C 5D 2S 2D JC 4H AC AD JH 8D 5S 5C JD 2C KH TH 6D 8H 6C 8C 7C AS 6H"
    ),
    9007199254740991: (
        "4H 5H 3C 2S 9C 6D 5D 8C 6C 7S 4S JS KC QC AC 8H 4D AS 7H 3D 2H 2C TC QH TD 7C "
        "8S 4C AH QD JH 5S 6H QS 2D 7D TH AD 3H TS 9D JC KD 5C 3S 8D 9H JD KH 6S 9S KS"
    ),
}


@pytest.mark.parametrize("number", GOLDEN)
def test_a_deal_number_gives_the_same_cards_for_ever(number):
    assert spell_cards(kabal.deal("klondike", number).deal.cards) == GOLDEN[number]


# From a separate program too: how deal 1 begins, and a digest of four whole deals.
GOLDEN_VARIANTS = {
    "klondike-draw1": ("7D 9C 4D 8H 8D 5S", "e4d4612face3f8ba"),
    "klondike-draw3": ("7D 9C 4D 8H 8D 5S", "e4d4612face3f8ba"),
    "double-klondike-draw1": ("6H 7H JC 8C KS 7D", "ed358c62b9c2d823"),
    "double-klondike-draw3": ("6H 7H JC 8C KS 7D", "ed358c62b9c2d823"),
    "spider-suits1": ("6S 7S JS 8S KS 7S", "e8fd92eb75c34f68"),
    "spider-suits2": ("6S 7S JS 8S KH 7H", "3b0baa3e8cb2fcdc"),
    "spider-suits4": ("6H 7H JC 8C KS 7D", "ed358c62b9c2d823"),
    "forty-thieves": ("6H 7H JC 8C KS 7D", "ed358c62b9c2d823"),
    "klondike-draw1-passes1": ("7D 9C 4D 8H 8D 5S", "e4d4612face3f8ba"),
    "klondike-draw3-passes3": ("7D 9C 4D 8H 8D 5S", "e4d4612face3f8ba"),
    "freecell": ("JD 2D 9H JC 5D 7H 7C 5H", "6d0e27f0467295c6"),
    "pyramid": ("7D 9C 4D 8H 8D 5S", "e4d4612face3f8ba"),
    "tripeaks": ("7D 9C 4D 8H 8D 5S", "e4d4612face3f8ba"),
}


@every_variant
def test_every_variant_deals_the_same_cards_for_ever(rules):
    deals = [spell_cards(Deal.numbered(rules, n).cards) for n in (1, 2, 1234567, 2**53 - 1)]
    beginning, digest = GOLDEN_VARIANTS[variant_name(rules)]
    assert deals[0].startswith(beginning)
    assert sha256("\n".join(deals).encode()).hexdigest().startswith(digest)


def assert_uniform(counts, cells, freedom):
    """Chi-squared must be within four standard deviations: neither lumpy nor too even."""
    assert len(counts) == cells
    expected = counts.total() / cells
    chi_squared = sum((seen - expected) ** 2 / expected for seen in counts.values())
    assert abs(chi_squared - freedom) < 4 * sqrt(2 * freedom)


@pytest.mark.parametrize("first", [1, 2**53 - 5000])
def test_every_card_is_equally_likely_in_every_place(first):
    orders = [shuffled(range(52), number) for number in range(first, first + 5000)]
    counts = Counter(cell for order in orders for cell in enumerate(order))
    assert_uniform(counts, 52 * 52, freedom=52 * 51)


def test_every_order_of_five_cards_is_equally_likely():
    counts = Counter(tuple(shuffled(range(5), number)) for number in range(1, 24_001))
    assert_uniform(counts, 120, freedom=119)


def test_neighbouring_numbers_give_unrelated_deals():
    lasts = [shuffled(range(13), number)[-1] for number in range(1, 20_001)]
    assert_uniform(Counter(zip(lasts[::2], lasts[1::2], strict=True)), 169, freedom=168)
