"""The guide to Double Klondike."""

from kabal.engine.errors import N_
from kabal.games import rules_for
from kabal.games.guides.klondike_steps import column_steps, draw_variants, stock_steps
from kabal.games.guides.parts import Guide, Tip
from kabal.games.guides.shared_steps import table_step, twin_foundations_step
from kabal.games.guides.shared_tips import KLONDIKE_TIPS

_RULES = rules_for("double-klondike")

GUIDE = Guide(
    _RULES,
    summary=N_("Two decks and nine columns. Longer, and comes out more often."),
    goal=N_(
        "Build eight foundations from ace to king, two for each suit. The moves are "
        "those of Klondike, but there are two of every card, and more room to sort "
        "them."
    ),
    steps=(
        table_step(
            _RULES,
            N_(
                "Two decks are shuffled together. The nine columns get from one to nine "
                "cards, with only the last face up. The other 59 cards are the stock."
            ),
            N_("Nine columns, where you sort the cards."),
        ),
        *column_steps("double-klondike"),
        *stock_steps("double-klondike"),
        twin_foundations_step(_RULES),
    ),
    variants_title=N_("One card or three?"),
    variants=draw_variants("double-klondike"),
    tips={
        **KLONDIKE_TIPS,
        "hold-back": Tip(
            N_("Keep the foundations level."),
            N_("If one runs far ahead, the columns lose cards that others need to lie on."),
        ),
        "gap": Tip(
            N_("Make room for the kings."),
            N_(
                "There are eight of them, and each blocks what it lies on until it gets an "
                "empty column."
            ),
        ),
    },
)
