"""The guide to Spider."""

from kabal.engine.errors import N_
from kabal.games import rules_for
from kabal.games.guides.parts import Figure, Guide, Step, Tip, Variant
from kabal.games.guides.positions import arrange, fresh_deal
from kabal.games.guides.shared_tips import KEEP_GAP_TIP

_ONE, _TWO, _FOUR = (rules_for("spider", suits=suits) for suits in (1, 2, 4))
_FOUNDATIONS = "f1 f2 f3 f4 f5 f6 f7 f8"
_COLUMNS = "t1 t2 t3 t4 t5 t6 t7 t8 t9 t10"

GUIDE = Guide(
    _ONE,
    summary=N_("Gather runs from king to ace, with one, two or four suits."),
    goal=N_(
        "Build runs from king down to ace in one suit, right in the columns. Each "
        "finished run leaves the table. Clear all eight, and you have won."
    ),
    steps=(
        Step(
            "table",
            N_("The table"),
            N_(
                "Four columns get six cards and six get five, with only the last face up. "
                "The other 50 cards are the stock. You begin with spades alone; some "
                "pictures below add hearts, to show what suits change."
            ),
            Figure(fresh_deal(_ONE, 7)),
            {
                "s": N_("The stock: five more rows of cards."),
                _FOUNDATIONS: N_("The foundations: finished runs go here."),
                _COLUMNS: N_("Ten columns, where you build the runs."),
                "t10:hidden": N_("Hidden cards, waiting to be uncovered."),
            },
            {"draw": N_("Click the stock to see what it does.")},
            N_("Every column got a card. In a real game, make your moves first."),
        ),
        Step(
            "building",
            N_("Down, in any suit"),
            N_(
                "A card goes on any card that is one higher, whatever its suit. Nothing "
                "goes on an ace. A hidden card turns by itself when nothing lies on it."
            ),
            Figure(
                arrange(_TWO, t1="## ## 6H", t2="## ## 9H", t3="## ## 7S", t4="## ## QS"),
                "t1 t2 t3 t4",
            ),
            {
                "t1:1": N_("The 6 goes on any 7."),
                "t1:hidden": N_("The card under it comes free, and turns."),
            },
            {"t1-t3": N_("Move the 6 of hearts to the 7 of spades.")},
            N_("Mixing suits is allowed, but those two cards cannot move together."),
        ),
        Step(
            "runs",
            N_("One suit moves together"),
            N_(
                "Cards move together only when they follow one another in one suit. Cards "
                "that are stuck behind a break are dimmed."
            ),
            Figure(
                arrange(_TWO, t1="## 9H 8S 7S 6S", t2="## ## TS", t3="## ## 9S", t4="## 2H"),
                "t1 t2 t3 t4",
            ),
            {
                "t1:3": N_(
                    "Three spades in order move as one. The 9 of hearts is not part of the run."
                ),
                "t3:1": N_("On the 9 of spades, the run grows to four."),
            },
            {
                "t1-t3:3": N_("Take the 8 of spades, and move the run to the 9 of spades."),
                "t3-t2:4": N_("Now move all four to the 10 of spades."),
            },
            N_("Five spades in order, and the 9 of hearts is free as well."),
        ),
        Step(
            "empty-column",
            N_("An empty column"),
            N_(
                "An empty column takes any card, or any run in one suit. Use it to put "
                "aside what is in your way."
            ),
            Figure(
                arrange(_TWO, t1="", t2="## ## QS", t3="## ## JS 4H 3H", t4="## ## 8S"),
                "t1 t2 t3 t4",
            ),
            {
                "t1": N_("Anything may go here, not only a king."),
                "t3:2": N_("These two block the jack."),
            },
            {
                "t3-t1:2": N_("Move the 4 and 3 of hearts to the empty column."),
                "t3-t2": N_("The jack is free. Move it to the queen."),
            },
            N_("One empty column gave you a run and a new card."),
        ),
        Step(
            "dealing",
            N_("Dealing a new row"),
            N_(
                "Out of good moves? Click the stock, and every column gets one card, "
                "whether it fits or not. You can do so five times."
            ),
            Figure(
                arrange(
                    _ONE, s="* 4S KS 6S 2S", t1="## 9S 8S", t2="## ## QS", t3="## 3S", t4="## ## 5S"
                ),
                "s . . . / t1 t2 t3 t4",
            ),
            {
                "s": N_("One click deals to all ten columns."),
                "t1:2": N_("A run is covered like any other cards."),
            },
            {"draw": N_("Click the stock.")},
            N_("The 2 now blocks the run, and must be moved before the run can."),
        ),
        Step(
            "fill-first",
            N_("Fill the gaps first"),
            N_(
                "You cannot deal while a column is empty. The one exception is when fewer "
                "than ten cards are left in the columns, since they cannot all be filled "
                "then. To play without this rule, turn on “Deal onto gaps” under Options."
            ),
            Figure(
                arrange(_ONE, t1="## 7S", t2="", t3="## 3S", t4="## ## KS"), "s . . . / t1 t2 t3 t4"
            ),
            {
                "t2": N_("This gap stops the deal."),
                "t4:1": N_("A king fits on no card, so it is a good one to move."),
            },
            {
                "t4-t2": N_("Move the king of spades to the empty column."),
                "draw": N_("Now you can deal. Click the stock."),
            },
            N_("No gaps, so every column got its card."),
        ),
        Step(
            "finished-run",
            N_("From king to ace"),
            N_(
                "When thirteen cards of one suit lie in order from king to ace, they go to "
                "a foundation by themselves, and stay there. Single cards never go up."
            ),
            Figure(
                arrange(_ONE, t1="## KS QS JS TS 9S 8S 7S 6S", t2="## 9S", t3="## 5S 4S 3S 2S AS"),
                "t1 t2 t3 f1",
            ),
            {
                "t1:8": N_("From the king down to the 6."),
                "t3:5": N_("The rest, from the 5 to the ace."),
                "f1": N_("The finished run goes here."),
            },
            {"t3-t1:5": N_("Take the 5 of spades, and move the run to the 6.")},
            N_("One run is done. Seven more, and you have won."),
        ),
    ),
    variants_title=N_("One, two or four suits?"),
    variants=(
        Variant(
            N_("One suit"),
            N_("All spades, so whatever you build can be moved. This is the place to begin."),
            Figure(arrange(_ONE, t1="9S 8S 7S 6S"), ". t1 ."),
        ),
        Variant(
            N_("Two suits"),
            N_("Spades and hearts. Each time you mix them, you must sort them out later."),
            Figure(arrange(_TWO, t1="9S 8S 7H 6H"), ". t1 ."),
        ),
        Variant(
            N_("Four suits"),
            N_(
                "Two ordinary decks. Runs are hard to come by, and a win is something to be "
                "proud of."
            ),
            Figure(arrange(_FOUR, t1="9S 8D 7C 6H"), ". t1 ."),
        ),
    ),
    tips={
        "in-suit": Tip(
            N_("Build in suit when you can."),
            N_("A run in one suit can move again. A mixed one must be taken apart."),
        ),
        "gap": Tip(N_("Empty a column early."), N_("It gives you room to sort all the others.")),
        "keep-gap": KEEP_GAP_TIP,
        "top-down": Tip(
            N_("Mix suits from the top down."),
            N_("Move the high cards first. Once another suit lies on a card, that card is stuck."),
        ),
        "tidy": Tip(
            N_("Tidy up before you deal."),
            N_("The new row covers everything, so join what runs you can first."),
        ),
    },
)
