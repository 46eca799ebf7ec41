"""Steps that several games' guides have in common."""

from kabal.engine.errors import N_
from kabal.engine.notation import COLUMN, FOUNDATION
from kabal.engine.rules import Rules
from kabal.games.guides.parts import HIDDEN_CARDS, Figure, Step
from kabal.games.guides.positions import arrange, fresh_deal


def table_step(rules: Rules, text: str, columns_legend: str) -> Step:
    """Name the parts of a fresh deal, in a game with a waste."""
    columns, foundations = ([pile.name for pile in rules.row(row)] for row in (COLUMN, FOUNDATION))
    callouts = {
        "s": N_("The stock: the cards that you draw from."),
        "w": N_("The waste: drawn cards land here."),
        " ".join(foundations): N_("The foundations: get every card here to win."),
        " ".join(columns): columns_legend,
    }
    if rules.dealt_face_down:
        callouts[f"{columns[-1]}:{HIDDEN_CARDS}"] = N_("Hidden cards, waiting to be uncovered.")
    return Step(
        "table",
        N_("The table"),
        text,
        Figure(fresh_deal(rules, 7)),
        callouts,
        {"draw": N_("Click the stock to turn your first card.")},
        N_("The game is under way."),
    )


def twin_foundations_step(rules: Rules) -> Step:
    """Teach the foundations of a game with two decks."""
    if rules.dealt_face_down:
        columns = {"t1": "9S", "t2": "## 3H", "t3": "## 3C", "t4": "## ## AH"}
    else:
        columns = {"t1": "JD 9S", "t2": "7S 3H", "t3": "KD 3C", "t4": "5C AH"}
    return Step(
        "foundations",
        N_("Two foundations for each suit"),
        N_(
            "A foundation begins with an ace and goes up in one suit to the king. Each "
            "suit is built twice. Drag a card there, double-click it, or tap it on a "
            "phone. The top card can be taken back down. "
            "In a game, a right-click sends up all the cards that are no longer needed."
        ),
        Figure(arrange(rules, f1="2H", f2="AC", **columns), "f1 f2 f3 f4 / t1 t2 t3 t4"),
        {
            "t2:1": N_("The 3 goes on the 2 of its own suit."),
            "t4:1": N_("The second ace of hearts begins a foundation of its own."),
        },
        {
            "t2-f1": N_("Move the 3 of hearts to the 2 of hearts."),
            "t4-f3": N_("Now move the ace of hearts to an empty foundation."),
        },
        N_("Carry on like that until all eight kings are up, and you have won."),
    )
