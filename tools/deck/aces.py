"""Aces: one large pip with a rose, in a wreath of stitches."""

import math

from .pips import pip
from .rose import rose
from .svg import BRONZE, GOLD, PAPER, SUIT, Point, at, both_sides, diamonds, disc, group, line
from .svg import dots, patch, rounded, use

# How far below the pip's centre its mass lies.
_ROSE_OFFSET = {"C": -0.5, "D": 0, "H": -2.5}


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
    leaves = "".join(
        group(
            patch("M0 0Q-3.4 -3 -2.6 -7.4Q1 -4.6 0 0Q4.4 0.4 7 -3.2Q2.6 -3.8 0 0", BRONZE),
            transform=at(x, y, 0.9, turn),
        )
        for x, y, turn in ((19, 37.5, 50), (26, 34.2, 38), (32, 29.6, 24), (36.6, 23.6, 10))
    )
    inlay = "M0 -32.5C11 -17.5 30.5 -7.5 30.5 8.4C30.5 21 15 26 7.5 16.5"
    return rounded(
        pip("S", 50, 67, 76),
        group(
            line(both_sides(inlay), GOLD, 0.9),
            group(leaves),
            group(leaves, transform="scale(-1 1)"),
            transform=at(50, 67),
        ),
        rose(50, 67, 27, PAPER),
        patch(diamonds([(50, 52.5), (50, 81.5), (35.5, 67), (64.5, 67)], 2.6), GOLD),
    )


def parts() -> dict[str, str]:
    return {"wreath": _wreath()}


def ace(suit: str) -> str:
    if suit == "S":
        return _spade()
    return use("wreath") + pip(suit, 50, 70, 45) + rose(50, 70 + _ROSE_OFFSET[suit], 14, PAPER)
