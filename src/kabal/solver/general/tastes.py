"""What the fair player values, and how far it looks, by the kind of game."""

from typing import NamedTuple

from kabal.engine.rules import Rules


class Taste(NamedTuple):
    """Costs, and from `ease` to `news` gains. A card's lowness is the number of ranks above it.

    A break is a card that does not move with the card beneath it.
    """

    card: float = 0
    """Each card in a column."""
    base: float = 0
    """A column's first card, if it is seen and no king."""
    king_base: float = 0
    low_base: float = 0
    """That card's lowness. Likewise `low_loose` and `low_misfit`."""
    loose: float = 0
    """A break that fits where it lies."""
    low_loose: float = 0
    misfit: float = 0
    """A break that does not."""
    low_misfit: float = 0
    king_misfit: float = 0
    rising: float = 0
    """A card on a lower one."""
    hidden: float = 0
    """Each unseen card in a column."""
    on_hidden: float = 0
    """A card directly on one."""
    turned: float = 0
    """One that has just been turned."""
    unopened: float = 0
    """A column with any."""
    deep: float = 0
    """The square of their number in a column."""
    cover: float = 0
    """Their number times the breaks above them."""
    block: float = 0
    """A break somewhere above a lower card of its suit."""
    burial: float = 0
    """The lowness of all cards beneath a break."""
    stack: float = 0
    """The square of the breaks in a column."""
    talon_card: float = 0
    """Each card on the waste; with a redeal, in the stock too. Likewise the next four."""
    talon_low: float = 0
    talon_twins: float = 0
    talon_block: float = 0
    talon_burial: float = 0
    lag: float = 0
    """The square of the cards that a foundation lacks."""
    ease: float = 0
    """A column that is empty, and a share of it for one that would be easy to empty."""
    length: float = 0
    """Each pair of cards in one run."""
    gap: float = 0
    first_gap: float = 0
    """Having a gap at all."""
    place: float = 0
    """Each kind of card that the end of some column would take."""
    news: float = 0
    """Turning any card."""
    move: float = 0
    """Each move so far."""
    split: float = 0
    """Each of them that took a part of a run."""
    click: float = 0
    """Each draw so far, where there is a redeal."""


class Beam(NamedTuple):
    """How many boards a layer keeps, and how many layers may bring nothing better."""

    width: int
    patience: int


class Style(NamedTuple):
    """A taste, with the beams for a hint and for playing out a sampled world."""

    taste: Taste
    hint: Beam
    play_out: Beam


# fmt: off
_ONE_SUIT = Style(
    Taste(
        card=39, base=31, king_base=9.1, low_base=8.1, misfit=117, low_misfit=9.6, king_misfit=51,
        rising=20, hidden=43, on_hidden=80, turned=-63, unopened=59, deep=-8.6, cover=3.2,
        block=-6.3, burial=0.53, stack=-1.7, ease=8.1, length=1.1, gap=64, first_gap=35, place=8.2,
        news=56, move=2, split=40,
    ),
    hint=Beam(64, 8), play_out=Beam(2, 3),
)
_SEVERAL_SUITS = Style(
    Taste(
        card=28, base=30, king_base=-21, low_base=1.9, loose=110, low_loose=4.5, misfit=146,
        low_misfit=0.87, king_misfit=-7.8, rising=-10, hidden=30, on_hidden=66, turned=-65,
        unopened=69, deep=2.2, cover=0.36, block=32, burial=0.45, stack=-1.7, ease=72, gap=16,
        first_gap=74, place=7.2, news=-20, move=2, split=10,
    ),
    hint=Beam(128, 10), play_out=Beam(4, 4),
)
_ONE_PASS = Style(
    Taste(
        card=68, base=102, king_base=30, low_base=-2.9, misfit=75, low_misfit=-0.84,
        king_misfit=-32, rising=28, block=37, burial=0.88, stack=0.54, talon_card=103,
        talon_low=15, talon_twins=-6.3, talon_block=4.6, talon_burial=0.37, lag=3.6, ease=-110,
        gap=89, first_gap=139, place=-1.4, move=2, split=5,
    ),
    hint=Beam(64, 8), play_out=Beam(3, 4),
)
_WHOLE_STOCK_IN_REACH = Style(
    Taste(
        card=9.8, base=110, king_base=-2.8, low_base=3.1, misfit=58, low_misfit=3.8,
        king_misfit=9.3, rising=-16, hidden=127, on_hidden=-3.1, turned=-17, unopened=-11,
        deep=6.7, cover=7.8, block=9.2, burial=-0.27, stack=-0.48, talon_card=50, talon_low=-1.3,
        talon_twins=36, talon_block=1.1, talon_burial=0.22, lag=0.95, ease=-100, gap=60,
        first_gap=13, place=2.6, news=99, move=2, split=5, click=0.6,
    ),
    hint=Beam(16, 4), play_out=Beam(1, 3),
)
_PART_OF_STOCK_IN_REACH = Style(
    Taste(
        card=16, base=99, king_base=22, low_base=6.2, misfit=101, low_misfit=6, king_misfit=44,
        rising=7.7, hidden=93, on_hidden=66, turned=-9.8, unopened=81, deep=5.2, cover=8.4,
        block=-25, burial=0.3, stack=-0.69, talon_card=49, talon_low=9.4, talon_twins=23,
        talon_block=3.3, talon_burial=-0.05, lag=2.9, ease=15, gap=21, first_gap=-13, place=3.6,
        news=58, move=2, split=5, click=0.1,
    ),
    hint=Beam(24, 4), play_out=Beam(1, 3),
)
# fmt: on


def style_for(rules: Rules) -> Style:
    """Choose by what the stock does, and where it is dealt in rows, by the number of suits."""
    if not rules.has_waste:
        return _ONE_SUIT if rules.suit_count == 1 else _SEVERAL_SUITS
    if not rules.redeal:
        return _ONE_PASS
    return _WHOLE_STOCK_IN_REACH if rules.draw == 1 else _PART_OF_STOCK_IN_REACH
