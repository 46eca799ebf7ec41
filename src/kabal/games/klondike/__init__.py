"""Klondike."""

from dataclasses import replace

from kabal.engine.cards import KING, SUITS
from kabal.engine.errors import N_
from kabal.engine.piles import FOUNDATION_PILE, STOCK_PILE, WASTE_PILE, Build, columns, row_of
from kabal.engine.rules import Rules
from kabal.games.kinds import GameKind, Option

DRAW_OPTION = Option(
    "draw",
    N_("Draw"),
    {1: (N_("One card"), N_("Draw one")), 3: (N_("Three cards"), N_("Draw three"))},
)


def variants(game: str, decks: int, width: int) -> tuple[Rules, ...]:
    """Make the rules for drawing one and for drawing three, with so many columns."""
    table = (
        *row_of(FOUNDATION_PILE, len(SUITS) * decks),
        *columns(range(1, width + 1), Build.OTHER_COLOUR, gap=[KING]),
    )
    return tuple(
        Rules(
            game,
            (STOCK_PILE, replace(WASTE_PILE, fan_size=draw), *table),
            settings=(("draw", draw),),
            suits=SUITS * decks,
            draw=draw,
        )
        for draw in DRAW_OPTION.choices
    )


def _limited(rules: Rules) -> Rules:
    """Allow as many passes as there are cards in a draw."""
    return replace(rules, passes=rules.draw, settings=(*rules.settings, ("passes", rules.draw)))


_PASSES_OPTION = Option(
    "passes",
    N_("Limited passes"),
    {1: (N_("One pass"), N_("One pass")), 3: (N_("Three passes"), N_("Three passes"))},
    is_switch=True,
    note=N_("One in draw one, three in draw three."),
)
_UNLIMITED = variants("klondike", decks=1, width=7)
_LIMITED = tuple(map(_limited, _UNLIMITED))

GAME = GameKind(
    N_("Klondike"), _UNLIMITED + _LIMITED, (DRAW_OPTION, _PASSES_OPTION), vegas=_LIMITED
)
