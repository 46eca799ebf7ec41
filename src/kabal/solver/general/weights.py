"""What the evaluation charges for, by the kind of game. docs/win-finder.md says how it was set."""

from typing import NamedTuple

from kabal.engine.rules import Rules


class Weights(NamedTuple):
    """Costs, and two settings of the beam. A card's lowness is the number of ranks above it.

    A break is a card that does not move with the card beneath it.
    """

    card: int = 0
    """Each card in a column."""
    column: int = 0
    """A column in use, unless it begins with a king."""
    king_column: int = 0
    low_base: int = 0
    """The lowness of a column's first card."""
    gap_before_deal: int = 0
    """An empty column that must be filled again."""
    loose: int = 0
    """A break that fits where it lies."""
    misfit: int = 0
    """A break that does not."""
    rising: int = 0
    """A card on a lower one."""
    hidden: int = 0
    """Each face-down card."""
    deep: int = 0
    """The square of their number in a column."""
    block: int = 0
    """A break somewhere above a lower card of its suit."""
    burial: int = 0
    """The lowness of all cards beneath a break, in sixteenths."""
    stack: int = 0
    """Each pair of breaks in one column, in quarters."""
    talon_card: int = 0
    """Each card on the waste; with a redeal, in the stock too. Likewise the next three."""
    talon_low: int = 0
    talon_block: int = 0
    talon_burial: int = 0
    move: int = 0
    """Each move so far."""
    click: int = 0
    """Each draw so far, where there is a redeal."""
    noise: int = 0
    """The most that chance adds to a cost, so that each sweep goes its own way."""
    patience: int = 1
    """How many full layers a stage goes on without a better board."""


# fmt: off
_DEALT_TO_COLUMNS = Weights(
    card=16, column=147, king_column=128, low_base=1, gap_before_deal=55,
    loose=139, misfit=98, rising=43, hidden=102, deep=-7, block=24, burial=5, stack=-3,
    move=9, noise=43, patience=13,
)
_ONE_PASS = Weights(
    card=49, column=163, king_column=68, low_base=-3,
    misfit=101, rising=3, block=60, burial=7, stack=14,
    talon_card=109, talon_low=18, talon_block=3, talon_burial=6,
    move=1, noise=61, patience=7,
)
_WHOLE_STOCK_IN_REACH = Weights(
    card=16, column=90, king_column=13,
    misfit=20, rising=15, hidden=40, deep=3, block=35, burial=10, stack=-4,
    move=4, click=50, noise=26, patience=2,
)
_PART_OF_STOCK_IN_REACH = Weights(
    card=17, column=72, king_column=27, low_base=6,
    misfit=44, rising=-3, hidden=96, deep=6, block=47, burial=21, stack=-6,
    talon_low=3, talon_block=4, talon_burial=-4,
    move=2, click=21, noise=26, patience=2,
)
# fmt: on


def weights_for(rules: Rules) -> Weights:
    """Choose the weights by what the stock does."""
    if not rules.has_waste:
        return _DEALT_TO_COLUMNS
    if not rules.redeal:
        return _ONE_PASS
    return _WHOLE_STOCK_IN_REACH if rules.draw == 1 else _PART_OF_STOCK_IN_REACH
