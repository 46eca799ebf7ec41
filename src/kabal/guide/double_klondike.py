"""The guide to Double Klondike."""

from kabal.engine.errors import N_
from kabal.engine.rules import rules_for
from kabal.guide.klondike_steps import column_steps, draw_variants, stock_steps
from kabal.guide.parts import Figure, Guide, Step
from kabal.guide.positions import arrange, fresh_deal

_RULES = rules_for("double-klondike")
_FOUNDATIONS = "f1 f2 f3 f4 f5 f6 f7 f8"
_COLUMNS = "t1 t2 t3 t4 t5 t6 t7 t8 t9"

DOUBLE_KLONDIKE = Guide(
    _RULES,
    summary=N_("Klondike with two decks: longer, and more forgiving."),
    goal=N_(
        "Build eight foundations from ace to king, two for each suit. The moves are "
        "those of Klondike, but there are two of every card, and more room to sort "
        "them."
    ),
    steps=(
        Step(
            "table",
            N_("The table"),
            N_(
                "Two decks are shuffled together. The nine columns get from one to nine "
                "cards, with only the last face up. The other 59 cards are the stock."
            ),
            Figure(fresh_deal(_RULES, 7), f"s w {_FOUNDATIONS} / {_COLUMNS}"),
            {
                "s": N_("The stock: the cards that you draw from."),
                "w": N_("The waste: drawn cards land here."),
                _FOUNDATIONS: N_("The foundations: get every card here to win."),
                _COLUMNS: N_("Nine columns, where you sort the cards."),
                "t9:hidden": N_("Hidden cards, waiting to be uncovered."),
            },
            {"draw": N_("Click the stock to turn your first card.")},
            N_("The game is under way."),
        ),
        *column_steps("double-klondike"),
        *stock_steps("double-klondike"),
        Step(
            "foundations",
            N_("Two foundations for each suit"),
            N_(
                "A foundation begins with an ace and goes up in one suit to the king. Each "
                "suit is built twice. Drag a card there, double-click it, or tap it on a "
                "phone. The top card can be taken back down."
            ),
            Figure(
                arrange(_RULES, f1="2H", f2="AC", t1="9S", t2="## 3H", t3="## 3C", t4="## ## AH"),
                "f1 f2 f3 f4 / t1 t2 t3 t4",
            ),
            {
                "t2:1": N_("The 3 goes on the 2 of its own suit."),
                "t4:1": N_("The second ace of hearts begins a foundation of its own."),
            },
            {
                "t2-f1": N_("Move the 3 of hearts to the 2 of hearts."),
                "t4-f3": N_("Now move the ace of hearts to an empty foundation."),
            },
            N_("Carry on like that until all eight kings are up, and you have won."),
        ),
    ),
    variants_title=N_("One card or three?"),
    variants=draw_variants("double-klondike"),
    tips={
        N_("Uncover the longest columns first."): N_(
            "They hide the most, and every card you turn gives you more to choose from."
        ),
        N_("Choose the right twin."): N_(
            "When two equal cards can move, take the one that uncovers a hidden card."
        ),
        N_("Keep the foundations level."): N_(
            "If one runs far ahead, the columns lose cards that others need to lie on."
        ),
        N_("Make room for the kings."): N_(
            "There are eight of them, and each blocks what it lies on until it gets an "
            "empty column."
        ),
    },
)
