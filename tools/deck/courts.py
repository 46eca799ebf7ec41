"""Jacks, queens and kings, put together from head, headwear, robe and regalia."""

from . import heads, headwear, regalia, robes
from .pips import SUITS, pip
from .svg import BRONZE, INK, at, group, line, rounded, two_way, use

COURTS = "JQK"

# Keeps the crowns clear of the index.
_OFF_CENTRE = 3.5

_HEADS = {"J": heads.jack, "Q": heads.queen, "K": heads.king}
_HEADWEAR = {"J": headwear.cap, "Q": headwear.diadem, "K": headwear.crown}


def _inked(*children: str, **attributes: str) -> str:
    return rounded(*children, stroke=INK, stroke_width=0.5, **attributes)


def _half(rank: str, suit: str) -> str:
    return line("M42 5.5H91Q94.5 5.5 94.5 9V110", BRONZE, 0.5) + _inked(
        use("cloak"),
        use(f"portrait-{rank}{suit}", x=_OFF_CENTRE),
        use("sleeve"),
        group(regalia.held(rank, suit), use("hand"), transform=at(31, 19)),
        transform=at(50, 35.5),
    )


def parts() -> dict[str, str]:
    drawn = heads.parts() | {
        "cloak": robes.cloak(),
        "belt": _inked(robes.belt()),
        "sleeve": robes.sleeve(),
        "hand": regalia.hand(),
    }
    for rank in COURTS:
        drawn[f"front-{rank}"] = robes.front(rank)
        for suit in SUITS:
            portrait = use(f"front-{rank}") + _HEADS[rank](suit) + _HEADWEAR[rank](suit)
            drawn[f"portrait-{rank}{suit}"] = portrait
            drawn[f"half-{rank}{suit}"] = _half(rank, suit)
    return drawn


def figure(rank: str, suit: str) -> str:
    return two_way(f"half-{rank}{suit}") + use("belt")


def bust(rank: str, suit: str) -> str:
    """Head and shoulders, beside a pip that a fanned card still shows."""
    portrait = _inked(robes.shoulders(), use(f"portrait-{rank}{suit}"), transform=at(58, 85, 1.4))
    return portrait + pip(suit, 19, 62, 27)
