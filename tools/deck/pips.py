"""The four suit signs and where they sit on a number card."""

from .svg import SUIT, Point, at, shape, symmetric, use

SUITS = "CDHS"
SIZE = 20

# The club's leaves stand well apart and the spade is one sharp mass,
# so that the two differ in outline when only a few pixels wide.
OUTLINES = {
    "C": symmetric(
        "M0 -10C2.6 -10 4.6 -8 4.6 -5.5C4.6 -3.9 3.7 -2.6 2.2 -1.1C3.4 -1.8 4.4 -2.2 5.6 -2.2"
        "C8.1 -2.2 10 -0.2 10 2.3C10 4.9 8 6.8 5.5 6.8C3.4 6.8 1.8 5.5 0.8 3.4"
        "C0.9 6.4 1.8 8.5 3.7 10"
    ),
    "D": symmetric("M0 -10.4Q3.7 -4.6 8.4 0Q3.7 4.6 0 10.4"),
    "H": symmetric("M0 -5C0.8 -7.7 2.6 -9.2 4.9 -9.2C7.7 -9.2 9.7 -7 9.7 -4C9.7 1.2 3.4 4.6 0 9.8"),
    "S": symmetric(
        "M0 -10.4C2.8 -5.6 9 -2.6 9 2.2C9 4.9 7.1 6.6 4.9 6.6C3.1 6.6 1.6 5.7 0.8 4.2"
        "C1 6.8 1.8 8.6 3.7 10"
    ),
}

_LEFT, _MIDDLE, _RIGHT = 26.5, 50, 73.5
_TOP, _BOTTOM = 37.5, 102.5


def _row(step: float, *columns: float) -> list[Point]:
    """Pips `step` sixths of the way down the field."""
    return [(x, _TOP + (_BOTTOM - _TOP) * step / 6) for x in columns]


def _pairs(*steps: float) -> list[Point]:
    return [point for step in steps for point in _row(step, _LEFT, _RIGHT)]


def _singles(*steps: float) -> list[Point]:
    return [point for step in steps for point in _row(step, _MIDDLE)]


LAYOUTS = {
    "2": _singles(0.3, 5.7),
    "3": _singles(0.1, 3, 5.9),
    "4": _pairs(0.2, 5.8),
    "5": _pairs(0.2, 5.8) + _singles(3),
    "6": _pairs(0.1, 3, 5.9),
    "7": _pairs(0.1, 3, 5.9) + _singles(1.55),
    "8": _pairs(0.1, 3, 5.9) + _singles(1.55, 4.45),
    "9": _pairs(0, 2, 4, 6) + _singles(3),
    "T": _pairs(0, 2, 4, 6) + _singles(1, 5),
}
_PIP_SIZES = dict(zip(LAYOUTS, (25, 24, 23, 22.5, 22, 20.5, 20, 18.6, 18.6), strict=True))


def parts() -> dict[str, str]:
    return {f"pip-{suit}": shape(d, SUIT, stroke="none") for suit, d in OUTLINES.items()}


def pip(suit: str, x: float, y: float, size: float, turn: float = 0) -> str:
    return use(f"pip-{suit}", transform=at(x, y, size / SIZE, turn))


def field(rank: str, suit: str) -> str:
    """The pips of a number card; those below the middle hang upside down."""
    layout = LAYOUTS[rank]
    size = _PIP_SIZES[rank]
    return "".join(pip(suit, x, y, size, 180 if y > 71 else 0) for x, y in layout)
