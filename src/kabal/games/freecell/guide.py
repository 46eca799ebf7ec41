"""The guide to FreeCell."""

from kabal.engine.errors import N_
from kabal.games import rules_for
from kabal.games.guides.parts import Figure, Guide, Step, Tip
from kabal.games.guides.positions import arrange, fresh_deal
from kabal.games.guides.shared_tips import ACES_TIP, KEEP_GAP_TIP

_RULES = rules_for("freecell")
_COLUMNS = "t1 t2 t3 t4"
_WITH_CELLS = f"c1 c2 c3 c4 / {_COLUMNS}"

GUIDE = Guide(
    _RULES,
    summary=N_("Every card face up, and nearly every deal can be won."),
    goal=N_(
        "Build four foundations from ace to king, one for each suit. Nothing is hidden, "
        "so it is planning that wins. Four free cells hold the cards that are in your "
        "way."
    ),
    steps=(
        Step(
            "table",
            N_("The table"),
            N_(
                "All 52 cards are dealt face up in eight columns, and there is no stock. This "
                "is deal number 1. The numbers are those of Microsoft’s FreeCell, so a deal "
                "that you know from there has the same cards here."
            ),
            Figure(fresh_deal(_RULES, 1)),
            {
                "c1 c2 c3 c4": N_("The free cells: each has room for one card."),
                "f1 f2 f3 f4": N_("The foundations: get every card here to win."),
                f"{_COLUMNS} t5 t6 t7 t8": N_("Eight columns, where you sort the cards."),
            },
            {"t6-c1": N_("Move the 3 of diamonds, last in the sixth column, to a free cell.")},
            N_("You have begun to dig for the two aces in that column."),
        ),
        Step(
            "building",
            N_("Down, red and black in turn"),
            N_(
                "The last card of a column goes on one that is one higher and of the other "
                "colour: red on black, black on red."
            ),
            Figure(
                arrange(_RULES, t1="KC 3D 9H", t2="5S JD TD", t3="2C QS TS", t4="6C 4H 8C"),
                _COLUMNS,
            ),
            {
                "t1:1": N_("The red 9 is last in its column, so it can move."),
                "t3:1": N_("The black 10 takes it. The red 10 does not."),
            },
            {
                "t1-t3": N_("Move the 9 of hearts to the 10 of spades."),
                "t4-t3": N_("Now move the 8 of clubs to the 9 of hearts."),
            },
            N_("Black, red, black: the three cards form a run."),
        ),
        Step(
            "cells",
            N_("The free cells"),
            N_(
                "A free cell takes any card, but only one. The card waits there until it fits "
                "in a column or on a foundation."
            ),
            Figure(
                arrange(_RULES, c1="4H", t1="5S 7D KC", t2="9C 2D", t3="QD 8S", t4="3C JH"),
                _WITH_CELLS,
            ),
            {
                "t1:1": N_("The king fits nowhere, and blocks the 7."),
                "c1": N_("This 4 is waiting for a black 5."),
            },
            {
                "t1-c2": N_("Move the king of clubs to a free cell."),
                "t1-t3": N_("Now move the 7 of diamonds to the 8 of spades."),
                "c1-t1": N_("Take the 4 of hearts from its cell to the 5 of spades."),
            },
            N_("One cell filled and one emptied, so you have as much room as before."),
        ),
        Step(
            "empty-column",
            N_("An empty column"),
            N_(
                "An empty column takes any card. It is worth more than a free cell, since you "
                "can build on the card that you put there."
            ),
            Figure(arrange(_RULES, t1="", t2="KD 3C 6D", t3="AH 5S 9D", t4="QS 7C JH"), _COLUMNS),
            {
                "t1": N_("Anything may go here, not only a king."),
                "t3:1": N_("The 9 fits nowhere else, and blocks the 5."),
            },
            {
                "t3-t1": N_("Move the 9 of diamonds to the empty column."),
                "t3-t2": N_("Now move the 5 of spades to the 6 of diamonds."),
            },
            N_("The ace is free, and the 9 is ready for a black 8."),
        ),
        Step(
            "runs",
            N_("A run needs room"),
            N_(
                "You may move a whole run if its cards could have gone one by one through the "
                "free cells. That is one card, and one more for each empty cell."
            ),
            Figure(
                arrange(
                    _RULES,
                    c1="KH",
                    c2="QC",
                    c3="5H",
                    t1="2D 9S 8H 7C",
                    t2="JS 3C",
                    t3="KS TD",
                    t4="4D 6S",
                ),
                _WITH_CELLS,
            ),
            {
                "t1:3": N_("A run of three needs two empty cells."),
                "c4": N_("Only one is empty, so first make room."),
            },
            {
                "c3-t4": N_("Empty a cell: move the 5 of hearts to the 6 of spades."),
                "t1-t3:3": N_("Take the 9 of spades, and move the run to the 10 of diamonds."),
            },
            N_("Three cards in one move, and both cells are still empty."),
        ),
        Step(
            "long-runs",
            N_("An empty column doubles it"),
            N_(
                "Each empty column doubles the number of cards that you can move at once. The "
                "column you move to does not count."
            ),
            Figure(
                arrange(
                    _RULES,
                    c1="KH",
                    c2="2C",
                    c3="6D",
                    t1="JS TH 9C 8D",
                    t2="KC 4D",
                    t3="5S QH",
                    t4="",
                ),
                _WITH_CELLS,
            ),
            {
                "c4": N_("One empty cell lets you move two cards."),
                "t4": N_("The empty column makes it four."),
                "t1:4": N_("That is just enough for this run."),
            },
            {"t1-t3:4": N_("Take the jack of spades, and move the run to the queen of hearts.")},
            N_("Now two columns are empty, and you could move eight cards at once."),
        ),
        Step(
            "foundations",
            N_("Up to the foundations"),
            N_(
                "A foundation begins with an ace and goes up in one suit to the king. Drag a "
                "card there from a column or a free cell, double-click it, or tap it on a "
                "phone. A card that has gone up stays there. "
                "In a game, a right-click sends up all the cards that are no longer needed."
            ),
            Figure(
                arrange(_RULES, f1="2H", f2="AC", t1="JD 9S", t2="7S 3H", t3="KD 3C", t4="5C AS"),
                f"f1 f2 f3 f4 / {_COLUMNS}",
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
    tips={
        "dig": Tip(
            N_("Dig out the low cards first."),
            N_("Find the aces and the 2s before you move, and see what it takes to free them."),
        ),
        "aces": ACES_TIP,
        "cells": Tip(
            N_("Keep the free cells free."),
            N_(
                "Each empty one lets a longer run move. Before you fill it, see how the card "
                "will get out again."
            ),
        ),
        "gap": Tip(
            N_("Empty a column early."), N_("It doubles the length of the runs that you can move.")
        ),
        "keep-gap": KEEP_GAP_TIP,
        "hold-back": Tip(
            N_("Don’t send every card up at once."),
            N_("It cannot come back, and another card may need it to lie on."),
        ),
        "go-back": Tip(
            N_("Stuck? Go back."),
            N_(
                "There is nearly always a way. Of the first 32,000 deals, only number 11982 "
                "cannot be won."
            ),
        ),
    },
)
