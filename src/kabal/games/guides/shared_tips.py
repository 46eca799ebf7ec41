"""Rules of thumb that hold in more than one game."""

from kabal.engine.errors import N_
from kabal.games.guides.parts import Tip

ACES_TIP = Tip(
    N_("Send aces up at once."), N_("No card can lie on an ace, so it is only in the way.")
)
KEEP_GAP_TIP = Tip(
    N_("Fill an empty column only for a gain."),
    N_("While it is empty, it lets you move cards that fit nowhere else."),
)
TWIN_TIP = Tip(
    N_("Choose the card that turns another."),
    N_("When two cards fit in one place, take the one that uncovers a hidden card."),
)
PASSES_TIP = Tip(
    N_("Make each pass count."),
    N_("When passes are limited, play what you can before you turn the waste over."),
)
GO_BACK_TIP = Tip(
    N_("Stuck? Go back."),
    N_("Undo as far as you like, or replay the same deal with what you now know."),
)
KLONDIKE_TIPS = {
    "look-first": Tip(
        N_("Look through the stock first."),
        N_(
            "With no limit on passes it costs nothing, and then you know which cards you "
            "can count on."
        ),
    ),
    "aces": ACES_TIP,
    "longest": Tip(
        N_("Uncover the longest columns first."),
        N_("They hide the most, and every card you turn gives you more to choose from."),
    ),
    "twin": TWIN_TIP,
    "king-first": Tip(
        N_("Empty a column only for a king."),
        N_("With no king to put there, the space does nothing for you."),
    ),
    "order": Tip(
        N_("In draw three, mind the order."),
        N_("Each card that you take shifts those after it, so others come up in the next pass."),
    ),
}
