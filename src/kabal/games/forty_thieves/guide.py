"""The guide to Forty Thieves."""

from kabal.engine.errors import N_
from kabal.games import rules_for
from kabal.games.guides.parts import Figure, Guide, Step, Tip
from kabal.games.guides.positions import arrange
from kabal.games.guides.shared_steps import table_step, twin_foundations_step
from kabal.games.guides.shared_tips import ACES_TIP, KEEP_GAP_TIP

_RULES = rules_for("forty-thieves")

GUIDE = Guide(
    _RULES,
    summary=N_("Open columns and one pass of the stock. For planners."),
    goal=N_(
        "Build eight foundations from ace to king, two for each suit. You see every "
        "card in the columns, but move one at a time, and go through the stock only "
        "once."
    ),
    steps=(
        table_step(
            _RULES,
            N_(
                "Two decks are shuffled together. Ten columns get four cards each, all face "
                "up: these are the forty thieves. The other 64 cards are the stock."
            ),
            N_("Ten columns, with nothing hidden."),
        ),
        Step(
            "building",
            N_("Down, in the same suit"),
            N_(
                "The last card of a column goes on one that is one higher and of the same "
                "suit: hearts on hearts, spades on spades."
            ),
            Figure(
                arrange(_RULES, t1="KC 3D 8H", t2="5S JD 9S", t3="2C QS 9H", t4="6C 4S 9D"),
                "t1 t2 t3 t4",
            ),
            {
                "t1:1": N_("The 8 of hearts is free to move."),
                "t3:1": N_("Of the three nines, only the heart takes it."),
            },
            {"t1-t3": N_("Move the 8 of hearts to the 9 of hearts.")},
            N_("Hearts on hearts, and the 3 of diamonds is free."),
        ),
        Step(
            "empty-column",
            N_("An empty column"),
            N_(
                "An empty column takes any card. It is the most useful thing on the table, "
                "since it lets you dig out the card that you need."
            ),
            Figure(arrange(_RULES, t1="", t2="KD 7C", t3="TS 6C JH", t4="3S 8D 4H"), "t1 t2 t3 t4"),
            {
                "t1": N_("Anything may go here, not only a king."),
                "t3:1": N_("The jack blocks the 6 of clubs."),
            },
            {
                "t3-t1": N_("Move the jack of hearts to the empty column."),
                "t3-t2": N_("Now move the 6 of clubs to the 7 of clubs."),
            },
            N_("One more card to move, and you would have an empty column again."),
        ),
        Step(
            "runs",
            N_("A run needs room"),
            N_(
                "Cards move one at a time, but you may drag a run in one suit if it could "
                "have gone card by card through empty columns. One empty column lets you "
                "move two cards, and each one more doubles that. The column you move to "
                "does not count."
            ),
            Figure(
                arrange(_RULES, t1="QH 6S 5S", t2="", t3="2D JC 7S", t4="9C 4D KH"), "t1 t2 t3 t4"
            ),
            {
                "t1:2": N_("A run of two spades."),
                "t2": N_("The 5 could wait here while the 6 moves, so both may go at once."),
            },
            {"t1-t3:2": N_("Take the 6 of spades, and move the run to the 7 of spades.")},
            N_("Three moves in one, and the column is still empty."),
        ),
        Step(
            "drawing",
            N_("Once through the stock"),
            N_(
                "Click the stock to turn one card onto the waste. The waste never goes "
                "back, so a card that you cover is lost until you have played all those on "
                "top of it."
            ),
            Figure(
                arrange(
                    _RULES, s="* 2S", w="KS 9D", t1="4C QH", t2="7H 5C", t3="3S TD", t4="8C TH"
                ),
                "s w . . / t1 t2 t3 t4",
            ),
            {
                "s": N_("When the stock is empty, it stays empty."),
                "w:1": N_("Use the top card before you cover it."),
            },
            {
                "w-t3": N_("Move the 9 of diamonds to the 10 of diamonds."),
                "draw": N_("The king fits nowhere. Click the stock for a new card."),
            },
            N_("The 2 now covers the rest of the waste."),
        ),
        twin_foundations_step(_RULES),
    ),
    tips={
        "read-first": Tip(
            N_("Read the table before you draw."),
            N_("Find the aces and the low cards, and see what it takes to free them."),
        ),
        "gap": Tip(N_("Empty a column early."), N_("It gives you room to sort all the others.")),
        "aces": ACES_TIP,
        "keep-gap": KEEP_GAP_TIP,
        "waste": Tip(
            N_("Keep the waste small."),
            N_("Low cards that are buried there hold up a whole foundation."),
        ),
        "go-back": Tip(
            N_("Don’t expect to win every deal."),
            N_("This is a hard patience. Undo, or replay the deal now that you know the stock."),
        ),
    },
)
