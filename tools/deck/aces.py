"""Aces: one large pip with a rose, in a wreath of stitches."""

import math

from .pips import pip
from .rose import rose
from .svg import (
    BRONZE,
    GOLD,
    PAPER,
    SUIT,
    Point,
    at,
    both_sides,
    diamonds,
    disc,
    dots,
    group,
    line,
    patch,
    rounded,
    shape,
    use,
)

# Where each pip is solid enough to carry a rose, and how large: a club has one in each leaf.
_ROSES: dict[str, list[tuple[float, float, float]]] = {
    "C": [(50, 57.6, 11), (37.5, 75.3, 11), (62.5, 75.3, 11)],
    "D": [(50, 70, 15)],
    "H": [(50, 70, 16)],
}


def _ring(radius: float, count: int, phase: float = 0) -> list[Point]:
    angles = (math.tau * (i + phase) / count for i in range(count))
    return [(50 + radius * math.sin(angle), 70 - radius * math.cos(angle)) for angle in angles]


def _wreath() -> str:
    return rounded(
        disc(50, 70, 32, "none", stroke=BRONZE, stroke_width=0.6),
        patch(diamonds(_ring(36, 16), 1.9), BRONZE),
        dots(_ring(36, 16, 0.5), SUIT, 1.4),
    )


def _spade() -> str:
    """By custom the ace of spades is the deck's showpiece."""
    leaf_pair = "M0 0Q-3.6 -2.6 -3.4 -7Q0.6 -4.6 0 0Q4.2 -0.6 5.6 -5Q1.2 -4.4 0 0"
    sprig = line("M0 43Q31 44 39.4 22", BRONZE, 0.7) + "".join(
        shape(leaf_pair, BRONZE, transform=at(x, y, 0.85, turn))
        for x, y, turn in (
            (10.6, 42.7, 80),
            (17.4, 41.4, 68),
            (24, 38.9, 54),
            (29.8, 35.2, 40),
            (34.5, 30.4, 25),
            (38.1, 24.9, 12),
        )
    )
    inlay = "M0 -32.5C11 -17.5 30.5 -7.5 30.5 8.4C30.5 21 15 26 7.5 16.5"
    return rounded(
        pip("S", 50, 67, 76),
        group(
            line(both_sides(inlay), GOLD, 0.9),
            sprig,
            group(sprig, transform="scale(-1 1)"),
            transform=at(50, 67),
        ),
        rose(50, 65, 25, PAPER),
        patch(diamonds([(50, 52), (50, 78), (37, 65), (63, 65)], 2.4), GOLD),
    )


def parts() -> dict[str, str]:
    return {"wreath": _wreath()}


def ace(suit: str) -> str:
    if suit == "S":
        return _spade()
    roses = "".join(rose(x, y, size, PAPER) for x, y, size in _ROSES[suit])
    return use("wreath") + pip(suit, 50, 70, 46) + roses
