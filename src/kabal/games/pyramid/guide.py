"""The guide to Pyramid."""

from kabal.engine.errors import N_
from kabal.games import rules_for
from kabal.games.guides.parts import Figure, Guide, Step, Tip
from kabal.games.guides.positions import fresh_deal, peak
from kabal.games.guides.shared_tips import GO_BACK_TIP, PASSES_TIP

_RULES = rules_for("pyramid")
_WITH_STOCK = "s . w f1"


def _corner(rows: str, above: str = ". . . f1", **piles: str) -> Figure:
    """Show the bottom left of a whole pyramid, whose last row begins with t22."""
    top = {3: "t11", 4: "t7"}[len(rows.split("/"))]
    return peak(_RULES, rows, top, above, alone=False, **piles)


GUIDE = Guide(
    _RULES,
    summary=N_("Take the pyramid down, in pairs that make 13."),
    goal=N_(
        "Remove the cards two at a time, in pairs that add up to 13. Work your way up "
        "from the bottom row. When the whole pyramid is gone, you have won."
    ),
    steps=(
        Step(
            "table",
            N_("The table"),
            N_(
                "The pyramid has seven rows, all face up, and each lies partly on the one "
                "above. The other 24 cards are the stock."
            ),
            Figure(fresh_deal(_RULES, 21)),
            {
                "s": N_("The stock, with its top card face up beside it."),
                "w": N_("The waste: drawn cards land here."),
                "f1": N_("The cards that you remove go here."),
                "t22 t28": N_("The bottom row is free: nothing lies on it."),
            },
            {"t25-t28": N_("In the bottom row, 5 and 8 make 13. Tap one and then the other.")},
            N_("That was your first pair. The next pictures show a corner of the pyramid."),
        ),
        Step(
            "pairs",
            N_("Two that make 13"),
            N_(
                "Two free cards that add up to 13 are removed together, whatever their suits. "
                "Tap one and then the other, or drag one onto the other."
            ),
            _corner("8D / 2C QS / JH 5D 9C / 6H 3S 7C TD"),
            {
                "t22": N_("The 6 needs a 7."),
                "t24": N_("Here is one: 6 + 7 = 13."),
            },
            {
                "t22-t24": N_("Pair the 6 of hearts with the 7 of clubs."),
                "t23-t25": N_("The 3 and the 10 make 13 too. Pair them."),
            },
            N_("The row above is free now. The other number pairs are 4 + 9 and 5 + 8."),
        ),
        Step(
            "values",
            N_("Ace, jack and queen"),
            N_(
                "The cards without a number have values too. An ace goes with a queen, and a 2 "
                "with a jack."
            ),
            _corner("5S / TH 4C / 8C 6D 9H / AD JS QC 2H"),
            {
                "t22": N_("An ace counts 1."),
                "t23": N_("A jack counts 11."),
                "t24": N_("A queen counts 12."),
            },
            {
                "t22-t24": N_("Pair the ace of diamonds with the queen of clubs."),
                "t23-t25": N_("Now pair the jack with the card that it needs."),
            },
            N_("1 + 12 and 11 + 2. Now you know all six pairs."),
        ),
        Step(
            "kings",
            N_("A king goes alone"),
            N_("A king counts 13, so it needs no partner. Tap it as soon as it is free."),
            _corner("9C / 4H 8S / 2D KS 7C"),
            {
                "t23": N_("This king is free."),
                "f1": N_("It goes straight to the removed cards."),
            },
            {"t23-f1": N_("Remove the king of spades.")},
            N_("No other card can use a king, so there is never a reason to keep one."),
        ),
        Step(
            "covered",
            N_("Covered cards must wait"),
            N_(
                "A card comes free when both cards that lie on it are gone. Until then it is "
                "dimmed, and cannot be paired, not even with one of those two."
            ),
            _corner("JC / 9H QD / 6D 7S 4C"),
            {
                "t16": N_("The 9 would go with the 4, but it is covered."),
                "t22 t23": N_("Both of these must go first."),
            },
            {
                "t22-t23": N_("Pair the 6 of diamonds with the 7 of spades."),
                "t16-t24": N_("Now the 9 of hearts is free. Pair it with the 4 of clubs."),
            },
            N_("One pair opened the way to the next, and now the queen is free too."),
        ),
        Step(
            "stock",
            N_("The stock’s top card plays"),
            N_(
                "The top card of the stock lies face up beside it. It is free, so you can pair "
                "it at once. Then the next one turns up."
            ),
            _corner("7H / 3C 9D / 8H 6S QS", _WITH_STOCK, s="* JD 5C"),
            {
                "s:1": N_("This 5 is the stock’s top card."),
                "t22": N_("It makes 13 with the 8."),
            },
            {"t22-s": N_("Pair the 8 of hearts with the 5 of clubs.")},
            N_("The pyramid is one card smaller, and the stock shows a new card."),
        ),
        Step(
            "drawing",
            N_("Drawing to the waste"),
            N_(
                "No use for the stock’s card? Click the stock, and the card moves to the waste. "
                "The top card there is free too, and pairs with a card in the pyramid or with "
                "the stock’s."
            ),
            _corner("7H / 3C TD / 8H 6S QS", _WITH_STOCK, s="* JD 4D 9S", w="?? 2C"),
            {
                "s:hidden": N_("Click here to draw."),
                "s:1": N_("The 9 has no partner yet."),
                "w": N_("The 9 will cover the 2, which must then wait."),
            },
            {
                "draw": N_("Click the stock’s face-down cards."),
                "w-s": N_("A 4 came up. Pair the 9 of spades with it."),
            },
            N_("The 2 is free again, just as a jack comes up."),
        ),
        Step(
            "passes",
            N_("Three times through the stock"),
            N_(
                "When the stock runs out, click its empty place, and the waste goes back in the "
                "same order. You can do so twice, which makes three passes in all."
            ),
            peak(_RULES, "8H", "t1", _WITH_STOCK, alone=True, s="", w="5C 2D 9S 4H JC", f1="* 7D"),
            {
                "s": N_("Click the empty place."),
                "w": N_("These cards go back, and the first of them shows."),
                "t1": N_("The pyramid’s last card needs a 5."),
            },
            {
                "draw": N_("Click where the stock was."),
                "t1-s": N_("There it is. Pair the 8 of hearts with the 5 of clubs."),
            },
            N_("The pyramid is gone, and you have won. The cards left in the stock do not matter."),
        ),
    ),
    events={
        "to_foundation": (N_("A pair or a king is removed"),),
        "group_cleared": (
            N_("The bottom row is cleared"),
            N_("The second row"),
            N_("The third row"),
            N_("The fourth row"),
            N_("The fifth row"),
            N_("The sixth row"),
            N_("The top card"),
        ),
    },
    tips={
        "kings": Tip(
            N_("Remove kings at once."),
            N_("A king is no other card’s partner, so it is only in the way."),
        ),
        "frees": Tip(
            N_("Choose the pair that frees a card."),
            N_("Every free card is one more chance of a pair."),
        ),
        "table-first": Tip(
            N_("Take from the pyramid first."),
            N_(
                "Only the pyramid has to go. A pair from the stock and the waste may use up a "
                "card that it needs."
            ),
        ),
        "partner": Tip(
            N_("Count the partners."),
            N_(
                "A card has four, but can never use those that it covers or that cover it. Save "
                "a partner for a card that has no other."
            ),
        ),
        "passes": PASSES_TIP,
        "go-back": GO_BACK_TIP,
    },
)
