"""What Klondike and Double Klondike have in common."""

from kabal.engine.errors import N_
from kabal.games import rules_for
from kabal.games.guides.parts import Figure, Step, Variant
from kabal.games.guides.positions import arrange


def column_steps(game: str) -> tuple[Step, ...]:
    """Teach building, runs and empty columns."""
    rules = rules_for(game)
    return (
        Step(
            "building",
            N_("Down, red and black in turn"),
            N_(
                "In the columns, a card goes on one that is one higher and of the other "
                "colour: red on black, black on red. A hidden card turns by itself when "
                "nothing lies on it."
            ),
            Figure(
                arrange(rules, t1="## ## 9H", t2="## 4C", t3="## ## TS", t4="## ## ## TD"),
                "t1 t2 t3 t4",
            ),
            {
                "t1:1": N_("The red 9 goes on the black 10. The red 10 will not take it."),
                "t1:hidden": N_("The card under it comes free, and turns."),
            },
            {"t1-t3": N_("Move the 9 of hearts to the 10 of spades.")},
            N_("Red on black, and you have a new card to play with."),
        ),
        Step(
            "runs",
            N_("Moving a run"),
            N_(
                "Cards that are built on one another form a run. Pick up any face-up card, "
                "and those on it come along. Only the card that you hold has to fit."
            ),
            Figure(
                arrange(rules, t1="## ## TC 9D 8S", t2="## JS", t3="## ## JH", t4="## 5D"),
                "t1 t2 t3 t4",
            ),
            {
                "t1:3": N_("The whole run moves as one, led by the black 10."),
                "t3:1": N_("It fits on a red jack."),
            },
            {"t1-t3:3": N_("Take the 10 of clubs, and move the run to the jack of hearts.")},
            N_("Three cards in one move. You may also split a run and move only its end."),
        ),
        Step(
            "empty-column",
            N_("An empty column"),
            N_(
                "When a column’s last card is gone, only a king can take its place, alone "
                "or with its run."
            ),
            Figure(
                arrange(rules, t1="", t2="## QC", t3="## ## KS QH", t4="## ## 6D"), "t1 t2 t3 t4"
            ),
            {
                "t1": N_("The empty column."),
                "t3:2": N_("Only a king may go there. Its queen comes along."),
            },
            {"t3-t1:2": N_("Move the king of spades to the empty column.")},
            N_("The king has a column of its own, and no longer covers anything."),
        ),
    )


def stock_steps(game: str) -> tuple[Step, ...]:
    """Teach drawing one, drawing three, and going through the stock again."""
    one, three = rules_for(game, draw=1), rules_for(game, draw=3)
    return (
        Step(
            "drawing",
            N_("Drawing from the stock"),
            N_(
                "Need a new card? Click the stock, and one turns over onto the waste. The "
                "top card of the waste can go to a column or a foundation."
            ),
            Figure(
                arrange(one, s="* JD", w="2S 6C", t1="QS", t2="## 7S", t3="## 7D", t4="## ## 4H"),
                "s w . . / t1 t2 t3 t4",
            ),
            {
                "s": N_("Click the stock to turn a card."),
                "w:1": N_("Play the top card: the black 6 goes on the red 7."),
            },
            {
                "w-t3": N_("Move the 6 of clubs to the 7 of diamonds."),
                "draw": N_("The 2 fits nowhere. Click the stock for a new card."),
            },
            N_("A new card to try. You may draw whenever you like, even if you have other moves."),
        ),
        Step(
            "draw-three",
            N_("Three at a time"),
            N_(
                "If you choose three cards under Options, three are turned at a time and "
                "fanned out. Only the one on the right can be played. That frees the card "
                "under it."
            ),
            Figure(
                arrange(three, w="QD 4S 8H", t1="KC", t2="## 5D", t3="## JH", t4="## ## 9C"),
                "s w . . / t1 t2 t3 t4",
            ),
            {
                "w:3": N_("Three cards are turned together."),
                "w:1": N_("Only this one can be played now."),
            },
            {
                "w-t4": N_("Move the 8 of hearts to the 9 of clubs."),
                "w-t2": N_("Now the 4 of spades is free. Move it to the 5 of diamonds."),
            },
            N_("One card opened the way to the next, and now the queen is free too."),
        ),
        Step(
            "again",
            N_("Through the stock again"),
            N_(
                "When the stock runs out, click its empty place. The waste goes back in the "
                "same order, and you draw again at once. Do it as often as you like: it "
                "costs no points."
            ),
            Figure(arrange(one, s="", w="5H * JC"), "s w"),
            {
                "s": N_("Click the empty place."),
                "w": N_("These cards go back, face down."),
            },
            {"draw": N_("Click where the stock was.")},
            N_("The stock is back, and its first card is already turned."),
        ),
    )


def draw_variants(game: str) -> tuple[Variant, ...]:
    """Compare drawing one card with drawing three."""
    return (
        Variant(
            N_("One card"),
            N_(
                "Every card in the stock comes within reach. This is the easier game, and "
                "the place to begin."
            ),
            Figure(arrange(rules_for(game, draw=1), w="8H"), "s w"),
        ),
        Variant(
            N_("Three cards"),
            N_(
                "Only every third card comes up, until you play one and shift the rest. It "
                "is harder, and rewards a good memory."
            ),
            Figure(arrange(rules_for(game, draw=3), w="QD 4S 8H"), "s w ."),
        ),
    )
