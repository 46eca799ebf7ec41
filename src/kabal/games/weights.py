"""What the searches charge for. A game's `weights.py` has `WEIGHTS` and `SHORTENING`, by variant.

A card's lowness is the number of ranks above it. A break is a card that does not move with the
card beneath it. docs/win-finder.md and docs/coach.md say how the values were found.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from kabal.engine.rules import Rules
from kabal.games import KINDS, package_of


class FinderWeights(NamedTuple):
    """For the win finder, which sees every card: costs, and from `noise` on its settings."""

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
    low_break: int = 0
    """The lowness of either."""
    rising: int = 0
    """A card on a lower one."""
    welcome: int = 0
    """A column's last card, if the card to be dealt there will join it."""
    hidden: int = 0
    """Each face-down card."""
    on_hidden: int = 0
    """A card on one that it would join, were that face up."""
    deep: int = 0
    """The square of their number in a column."""
    block: int = 0
    """A break somewhere above a lower card of its suit."""
    burial: int = 0
    """The lowness of all cards beneath a break, in sixteenths."""
    stack: int = 0
    """Each pair of breaks in one column, in quarters."""
    stock_card: int = 0
    """Each card on the waste; with a redeal, in the stock too. Likewise the next three."""
    stock_low: int = 0
    stock_block: int = 0
    stock_burial: int = 0
    move: int = 0
    """Each move so far."""
    click: int = 0
    """Each draw so far, where there is a redeal."""
    noise: int = 0
    """The most that chance adds to a cost, so that each sweep goes its own way."""
    patience: int = 1
    """How many full layers a stage goes on without a better board."""
    lenience: int = 0
    """The share of the moves' cost, in per cent, that is waived in telling what is better."""
    entrants: int = 0
    """How many layers' worth of boards enter a stage, each among those with as many moves.

    It needs a draw to cost what a move does. With 0, one layer's worth enter at once.
    """


class HintWeights(NamedTuple):
    """For the hint, which knows only the seen cards: costs, and from `ease` to `news` gains."""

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
    stock_card: float = 0
    """Each card on the waste; with a redeal, in the stock too. Likewise the next four."""
    stock_low: float = 0
    stock_twins: float = 0
    stock_block: float = 0
    stock_burial: float = 0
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


class Weights(NamedTuple):
    """One variant's weights, with the beams for a hint and for playing out a sampled world."""

    finder: FinderWeights
    hint: HintWeights
    hint_beam: Beam
    play_out_beam: Beam


class Shortening(NamedTuple):
    """The win finder's weights for few moves, and how wide its first sweep with them is."""

    weights: FinderWeights
    width: int


_UNTUNED = Weights(
    FinderWeights(card=20, column=90, misfit=50, hidden=60, block=40, move=4, noise=30, patience=5),
    HintWeights(card=30, base=90, misfit=80, hidden=90, block=20, stock_card=60, gap=40, move=2),
    hint_beam=Beam(24, 4),
    play_out_beam=Beam(1, 3),
)
_UNTUNED_SHORTENING = Shortening(
    _UNTUNED.finder._replace(move=40, click=40, lenience=90, entrants=8), width=16
)


@cache
def weights_of(rules: Rules) -> Weights:
    """Look up a variant's weights. Without any it is searched as soundly, but less well."""
    found: Weights = _table(rules, "WEIGHTS").get(rules.strict_key, _UNTUNED)
    return found


@cache
def shortening_of(rules: Rules) -> Shortening:
    """Look up how a variant's wins are shortened."""
    found: Shortening = _table(rules, "SHORTENING").get(rules.strict_key, _UNTUNED_SHORTENING)
    return found


def steered_costs_of(rules: Rules) -> HintWeights:
    """Look up the costs that lead a hint's beam to what the variant's network likes."""
    found: HintWeights = _table(rules, "STEERING").get(rules.strict_key, weights_of(rules).hint)
    return found


def _table(rules: Rules, name: str) -> dict[str, Any]:
    module = f"{package_of(rules.game)}.weights"
    has_file = rules.game in KINDS and find_spec(module) is not None
    return getattr(import_module(module), name, {}) if has_file else {}
