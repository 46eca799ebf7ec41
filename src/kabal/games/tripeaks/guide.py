"""The guide to TriPeaks."""

from kabal.engine.errors import N_
from kabal.games import rules_for
from kabal.games.guides.parts import Figure, Guide, Step, Tip
from kabal.games.guides.positions import fresh_deal, peak
from kabal.games.guides.shared_tips import GO_BACK_TIP, TWIN_TIP

_RULES = rules_for("tripeaks")


def _peak(rows: str, waste: str, drawn: str = "??") -> Figure:
    """Show the left peak, when the other two are gone."""
    piles = {"s": f"?? ?? ?? {drawn}", "w": f"* {waste}"}
    return peak(_RULES, rows, "t1", "s w . .", alone=True, **piles)


GUIDE = Guide(
    _RULES,
    summary=N_("One up or one down, until three peaks are gone. Quick and light."),
    goal=N_(
        "Clear three peaks by playing their cards to the waste, each one higher or one "
        "lower than the last. The longer you go without drawing, the more you score."
    ),
    steps=(
        Step(
            "table",
            N_("The table"),
            N_(
                "The three peaks have 28 cards, and only the bottom row is face up. One card "
                "begins the waste. The other 23 cards are the stock."
            ),
            Figure(fresh_deal(_RULES, 7)),
            {
                "s": N_("The stock: the cards that you draw from."),
                "w": N_("The waste: you play every card here."),
                "t1 t3 t10 t18": N_("Hidden cards, waiting to be uncovered."),
                "t19 t28": N_("The bottom row is free: nothing lies on it."),
            },
            {"draw": N_("Click the stock to see what it does.")},
            N_("A new card on the waste. In a real game, play what you can first."),
        ),
        Step(
            "neighbours",
            N_("One up or one down"),
            N_(
                "A free card goes on the waste if it is one higher or one lower than the card "
                "there, whatever its suit. Just tap it. From here on, the pictures show one "
                "peak."
            ),
            _peak("?? / ?? ?? / 8H JS 7D", "7C"),
            {
                "w": N_("A 7 takes a 6 or an 8, but not another 7."),
                "t10": N_("The 8 is one higher."),
            },
            {
                "t10-w": N_("Play the 8 of hearts."),
                "t12-w": N_("Now the 8 is on top. Go down again with the 7 of diamonds."),
            },
            N_("Up, then down. You may change direction as often as you like."),
        ),
        Step(
            "corner",
            N_("King and ace are neighbours"),
            N_(
                "The ranks go round in a ring: queen, king, ace, 2. So an ace goes on a king, "
                "and a king on an ace."
            ),
            _peak("?? / ?? ?? / 2C 9S AH", "KS"),
            {
                "w": N_("A king takes a queen or an ace."),
                "t12": N_("From the ace, you can go on to the 2."),
            },
            {
                "t12-w": N_("Play the ace of hearts."),
                "t10-w": N_("Go on with the 2 of clubs."),
            },
            N_("King, ace, 2. Every card has two neighbours."),
        ),
        Step(
            "turning",
            N_("Hidden cards turn"),
            N_(
                "A hidden card turns by itself when both cards that lie on it are gone. Then it "
                "can be played like any other."
            ),
            _peak("?? / 7D ?? / 5H 6C JS", "4S"),
            {
                "t4": N_("Two cards lie on this one."),
                "t10 t11": N_("Both of these must go first."),
            },
            {
                "t10-w": N_("Play the 5 of hearts."),
                "t11-w": N_("One card still lies on it. Play the 6 of clubs."),
                "t4-w": N_("It turned, and it fits. Play the 7 of diamonds."),
            },
            N_("Each card that turns gives you more to choose from."),
        ),
        Step(
            "streak",
            N_("Many in a row"),
            N_(
                "Each card that you play without drawing scores more than the one before. When "
                "two cards fit, see which of them leads further."
            ),
            _peak("?? / ?? ?? / 3S JD ?? / TS JC QH 8C", "9D"),
            {
                "t19 t21": N_("The 10 leads on to the jack and the queen."),
                "t22": N_("The 8 fits too, but nothing follows it."),
            },
            {
                "t19-w": N_("Begin with the 10 of spades."),
                "t20-w": N_("Go on with the jack of clubs."),
                "t21-w": N_("Then the queen of hearts."),
                "t11-w": N_("A jack turned up. Go down again with it."),
            },
            N_("Four in a row score 1 + 2 + 3 + 4 points."),
        ),
        Step(
            "drawing",
            N_("Once through the stock"),
            N_(
                "When nothing fits, click the stock for a new card on the waste. A draw costs "
                "points, and the count of cards in a row begins anew. You go through the stock "
                "only once."
            ),
            _peak("?? / ?? ?? / 9H QS 6D", "2C", drawn="8S"),
            {
                "w": N_("The 2 needs an ace or a 3, and none is free."),
                "s": N_("When the stock is empty, it stays empty."),
            },
            {
                "draw": N_("Click the stock."),
                "t10-w": N_("An 8. Now the 9 of hearts fits."),
            },
            N_("On you go. The game is lost only when the stock is empty and nothing fits."),
        ),
        Step(
            "peaks",
            N_("Clear the peaks"),
            N_(
                "The card at the top of a peak earns a bonus, and the last of the three earns "
                "most. Here two peaks are already gone."
            ),
            _peak("5S / 3D 4H", "2C"),
            {
                "t1": N_("The top of the last peak."),
                "s": N_("You need not use up the stock."),
            },
            {
                "t4-w": N_("Play the 3 of diamonds."),
                "t5-w": N_("Go on with the 4 of hearts."),
                "t1-w": N_("Now play the last card."),
            },
            N_("All three peaks are gone, and you have won."),
        ),
    ),
    events={
        "group_cleared": (
            N_("The first peak that you clear"),
            N_("The second peak"),
            N_("The last peak"),
        )
    },
    tips={
        "long-run": Tip(
            N_("Look ahead for the most cards in a row."),
            N_("The stock is short, so each of its cards must take as many as it can."),
        ),
        "twin": TWIN_TIP,
        "spread": Tip(
            N_("Work on all three peaks."),
            N_("The more cards that are free, the more often one of them fits."),
        ),
        "go-back": GO_BACK_TIP,
    },
)
