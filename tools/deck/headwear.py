"""Crowns for kings, diadems for queens and caps for jacks, in the heads' coordinates."""

from .pips import pip
from .rose import rose
from .svg import (
    BLUE,
    BRONZE,
    GOLD,
    PAPER,
    STEEL,
    SUIT,
    Point,
    diamonds,
    disc,
    dots,
    line,
    patch,
    shape,
    symmetric,
)

# The right half of each upper edge, and the points that carry a pearl.
_CROWNS: dict[str, tuple[str, list[Point]]] = {
    "C": ("M0 -24Q4.6 -22 4 -17Q8 -14.5 9.4 -19Q10.4 -22 13.4 -22", [(0, -24.6), (13.2, -22.4)]),
    "D": ("M0 -25L5 -20L7.4 -15.6L13.4 -22.5", [(0, -25), (13.2, -22.6)]),
    "H": ("M0 -24.5Q2 -17 6 -16.6Q10.6 -16.4 13.4 -22", [(0, -25), (13.2, -22.2)]),
    "S": ("M0 -25L3.8 -18L7 -23.4L9 -16.6L13.4 -21.6", [(0, -25), (7, -23.6), (13.2, -21.8)]),
}
_DIADEMS: dict[str, tuple[str, list[Point]]] = {
    "C": ("M0 -22Q4.4 -20.5 3.6 -15.5Q6.6 -19 11 -17.5", [(0, -22.6), (11, -18)]),
    "D": ("M0 -23L4.4 -15.5L10.8 -18.5", [(0, -23), (10.8, -18.8)]),
    "H": (
        "M0 -22Q1 -16.5 3.2 -16.5Q5 -16.5 6 -20.4Q6 -15.4 8 -15Q9.6 -15 11.4 -17.4",
        [(0, -22.4), (6, -20.8), (11.4, -17.8)],
    ),
    "S": (
        "M0 -23.5L2.8 -16.5L6.2 -20.4L7.2 -14.6L11.6 -17",
        [(0, -23.4), (6.2, -20.6), (11.6, -17.2)],
    ),
}


def _pearls(points: list[Point], radius: float) -> str:
    mirrored = points + [(-x, y) for x, y in points if x]
    return "".join(disc(x, y, radius, PAPER) for x, y in mirrored)


def crown(suit: str) -> str:
    edge, pearls = _CROWNS[suit]
    velvet = shape("M-11 -14C-12 -26 12 -26 11 -14Z", SUIT) if suit != "S" else ""
    return (
        velvet
        + shape(symmetric(f"{edge}L11 -10"), GOLD)
        + _pearls(pearls, 1.4)
        + shape(symmetric("M0 -12.2Q7 -12.2 11.7 -11L11.4 -6.4Q7 -7.6 0 -7.6"), SUIT)
        + patch(diamonds([(x, -9.9 + x * x / 130) for x in (-8.4, -4.2, 0, 4.2, 8.4)], 1.3), PAPER)
        + pip(suit, 0, -16.3, 5.4)
    )


def diadem(suit: str) -> str:
    edge, pearls = _DIADEMS[suit]
    return (
        shape(symmetric(f"{edge}L9 -9Q5 -11 0 -11"), GOLD)
        + line("M-9.3 -11.2Q0 -14.8 9.3 -11.2", BRONZE, 0.6)
        + _pearls(pearls, 1.25)
        + patch(diamonds([(0, -16.2)], 1.8), SUIT)
    )


def _feather(colour: str) -> str:
    return shape("M6 -12C4 -20 10 -26 19 -26C18.5 -19 14 -13 6 -12Z", colour) + line(
        "M6 -12Q10.5 -20 16 -23.5", width=0.4
    )


def cap(suit: str) -> str:
    return {
        "C": shape("M-10.4 -10C-10 -17 -5 -22.5 1 -22.5C7 -21 10 -16 10.4 -10Z", SUIT)
        + _feather(PAPER)
        + shape("M-14 -6.4Q-2 -10 12 -15L12.4 -6.4Q0 -8.6 -14 -6.4Z", GOLD),
        "D": disc(0, -23.4, 3.2, PAPER)
        + shape("M-10.8 -10C-11 -25.5 11 -25.5 10.8 -10Z", SUIT)
        + rose(0, -16.2, 6.6, PAPER)
        + patch(diamonds([(-6.4, -14.8), (6.4, -14.8)], 1.2), PAPER)
        + shape(symmetric("M0 -12Q7 -12 11.5 -10.8L11.5 -6.4Q7 -7.6 0 -7.6"), PAPER)
        + line("".join(f"M{x} {-10.9 + x * x / 110:.1f}v2.3" for x in range(-9, 10, 2)), BLUE, 0.7),
        "H": _feather(BLUE)
        + shape("M-10 -9C-17 -13 -12 -21 0 -20.5C10 -20 16 -14 10 -9Z", SUIT)
        + shape(symmetric("M0 -11.4Q7 -11.4 11 -10.2L11 -6.8Q7 -8 0 -8"), GOLD)
        + disc(7, -11, 2, PAPER),
        "S": shape(symmetric("M0 -24C6 -21 11 -17 11 -9"), STEEL)
        + shape(symmetric("M0 -25L1.5 -23L1.7 -9"), GOLD)
        + shape(symmetric("M0 -11.4Q7 -11.4 11.5 -10.2L11.5 -6.4Q7 -7.6 0 -7.6"), GOLD)
        + dots([(x, -9.5 + x * x / 110) for x in (-9, -6, -3, 0, 3, 6, 9)], SUIT, 1.1),
    }[suit]
