"""What the page needs to know of a variant. It is fixed, so no move carries it."""

from dataclasses import asdict, dataclass
from functools import cache
from typing import Literal

from kabal.engine.cards import RANKS
from kabal.engine.notation import STOCK, WASTE
from kabal.engine.piles import PileRules
from kabal.engine.rules import Rules
from kabal.games.catalogue import listed
from kabal.locale.translations import translate
from kabal.solver.kernels import has_solver

Extra = Literal["solver", "shelves", "daily"]


@dataclass(frozen=True, slots=True)
class PilePlan:
    """One pile, as it is drawn, reached and spoken of. `PileRules` explains most fields."""

    title: str
    key: str
    zone: Literal["hand", "goal", "field"]
    x: float
    y: float
    fan: Literal["none", "down", "sideways", "packets", "aside"]
    fan_size: int
    lifts: Literal["nothing", "top", "run"]
    accepts: bool
    """Whether a player can ever put a card on it."""
    draws: bool
    """Whether a press on it draws."""
    turns_to: str
    """The pile that it is drawn to and refilled from, if any."""
    covered_by: tuple[str, ...]
    layer: int
    """How many piles deep it overlaps others."""
    like: str
    """The first pile that is as good as this one when both are empty."""
    pairs_to: str
    by_tap: bool
    """Whether its cards are played by single taps and clicks, as none has a choice of place."""
    fits: dict[str, str]
    """In such a game, the ranks that it takes by that of its top card, or by "" when it is empty.

    With this, quick taps need not wait for the moves before them to be confirmed.
    """


@dataclass(frozen=True, slots=True)
class VariantPlan:
    """A variant's piles by name, and what the page must not offer with it."""

    piles: dict[str, PilePlan]
    lacks: list[Extra]


@cache
def plan(rules: Rules, language: str) -> dict[str, PilePlan]:
    """Describe a variant's piles, by name."""
    return {pile.name: _pile_plan(rules, pile, language) for pile in rules.piles}


@cache
def page_plans(language: str, variants: tuple[Rules, ...]) -> dict[str, dict[str, object]]:
    """Return the plans of these variants by their keys, ready for JSON."""
    return {each.key: asdict(VariantPlan(plan(each, language), _lacks(each))) for each in variants}


def _lacks(rules: Rules) -> list[Extra]:
    has: dict[Extra, object] = {
        "solver": has_solver(rules),
        "shelves": listed(rules, "shelves"),
        "daily": listed(rules, "daily"),
    }
    return [name for name in has if not has[name]]


def _pile_plan(rules: Rules, pile: PileRules, language: str) -> PilePlan:
    draws = pile.name == STOCK
    by_tap = sum(not target.takes.pairs_to for target in rules.targets) == 1
    return PilePlan(
        translate(language, pile.title, **rules.title_values(pile)),
        pile.key,
        *pile.place,
        fan=pile.fan,
        fan_size=pile.fan_size,
        lifts=pile.lifts,
        accepts=pile in rules.targets,
        draws=draws,
        turns_to=WASTE if draws and rules.has_waste else "",
        covered_by=pile.covered_by,
        layer=_layer(rules, pile),
        like=next(other.name for other in rules.piles if other.title == pile.title),
        pairs_to=pile.takes.pairs_to,
        by_tap=by_tap,
        fits=_fits(pile) if by_tap else {},
    )


def _fits(pile: PileRules) -> dict[str, str]:
    taken = zip(("", *RANKS), pile.takes.ranks, strict=True)
    return {top: "".join(RANKS[rank - 1] for rank in ranks) for top, ranks in taken if ranks}


def _layer(rules: Rules, pile: PileRules) -> int:
    under = (other for other in rules.covered if pile.name in other.covered_by)
    return max((_layer(rules, other) + 1 for other in under), default=0)
