"""The guide to Klondike."""

from kabal.engine.errors import N_
from kabal.games import rules_for
from kabal.games.guides.klondike_steps import column_steps, draw_variants, stock_steps
from kabal.games.guides.parts import Figure, Guide, Step, Tip, Variant
from kabal.games.guides.positions import arrange
from kabal.games.guides.shared_steps import table_step
from kabal.games.guides.shared_tips import GO_BACK_TIP, KLONDIKE_TIPS, PASSES_TIP

_RULES = rules_for("klondike")

GUIDE = Guide(
    _RULES,
    summary=N_("The classic: one deck, red on black, a few minutes a game."),
    goal=N_(
        "Build four foundations from ace to king, one for each suit. To get at the "
        "cards you need, sort them in the columns and draw from the stock."
    ),
    steps=(
        table_step(
            _RULES,
            N_(
                "The first column gets one card, the next two, and so on up to seven. Only "
                "the last card of each is face up. The other 24 cards are the stock."
            ),
            N_("Seven columns, where you sort the cards."),
        ),
        *column_steps("klondike"),
        *stock_steps("klondike"),
        Step(
            "foundations",
            N_("Up to the foundations"),
            N_(
                "A foundation begins with an ace and goes up in one suit to the king. Drag "
                "a card there, double-click it, or tap it on a phone. If you need the top "
                "card again, you can take it back down. "
                "In a game, a right-click sends up all the cards that are no longer needed."
            ),
            Figure(
                arrange(_RULES, f1="2H", f2="AC", t1="9S", t2="## 3H", t3="## 3C", t4="## ## AS"),
                "f1 f2 f3 f4 / t1 t2 t3 t4",
            ),
            {
                "t2:1": N_("The 3 goes on the 2 of its own suit."),
                "f3": N_("Begin with an ace. Any empty foundation will take it."),
            },
            {
                "t2-f1": N_("Move the 3 of hearts to the 2 of hearts."),
                "t4-f3": N_("Now begin a new foundation with the ace of spades."),
            },
            N_("Carry on like that until all four kings are up, and you have won."),
        ),
    ),
    variants_title=N_("One card or three, and how many passes?"),
    variants=(
        *draw_variants("klondike"),
        Variant(
            N_("One pass"),
            N_(
                "One card at a time, and only once through the stock. Think twice before you "
                "cover a card."
            ),
            Figure(arrange(rules_for("klondike", draw=1, passes=1), s="", w="* 8H"), "s w"),
        ),
        Variant(
            N_("Three passes"),
            N_(
                "Three cards at a time, and three times through the stock. The table shows how "
                "many passes are left."
            ),
            Figure(arrange(rules_for("klondike", draw=3, passes=3), s="", w="* QD 4S 8H"), "s w ."),
        ),
    ),
    tips={
        **KLONDIKE_TIPS,
        "hold-back": Tip(
            N_("Don’t send every card up at once."),
            N_("A low card in a column can still take another that is in your way."),
        ),
        "passes": PASSES_TIP,
        "waste": Tip(
            N_("In the last pass, play a card while you can."),
            N_("Once you draw past it, it is buried until all the cards on it are played."),
        ),
        "go-back": GO_BACK_TIP,
    },
)
