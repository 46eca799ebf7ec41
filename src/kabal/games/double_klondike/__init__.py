"""Double Klondike."""

from kabal.engine.errors import N_
from kabal.games.kinds import GameKind
from kabal.games.klondike import DRAW_OPTION, variants

GAME = GameKind(
    N_("Double Klondike"), variants("double-klondike", decks=2, width=9), (DRAW_OPTION,)
)
