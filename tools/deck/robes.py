"""The court's clothes, in the heads' coordinates. The middle of the card is near (0, 35)."""

import math

from .rose import rose
from .svg import (
    BLUE,
    GOLD,
    PAPER,
    SUIT,
    Point,
    both_sides,
    diamonds,
    disc,
    dots,
    line,
    patch,
    shape,
    symmetric,
)


def _arc(across: float, down: float, count: int, spread: float) -> list[Point]:
    """Points on an ellipse that hangs from the neck, `spread` degrees to each side."""
    angles = (math.radians(spread * (2 * i / (count - 1) - 1)) for i in range(count))
    return [(across * math.sin(angle), 11 + down * math.cos(angle)) for angle in angles]


def _ermine() -> str:
    cape = "M0 12L9 11Q18 12 23.5 16C22 23 15 27 7 28L7 35"
    tails = [
        (x * side, y)
        for side in (1, -1)
        for x, y in ((13, 15.5), (18.4, 17), (14.4, 21), (9.6, 23.5))
    ]
    return (
        shape(symmetric(cape), PAPER)
        + patch("".join(f"M{x} {y - 1.3:g}q1.6 2.6 0 2.8q-1.6 -.2 0 -2.8" for x, y in tails), SUIT)
        + shape("M-7 14H7V35H-7Z", BLUE)
        + shape(both_sides("M5 14L8 14L8 35L5 35Z"), GOLD)
    )


def _bunad() -> str:
    """A white blouse under an embroidered bodice, closed with a brooch."""
    return (
        shape(symmetric("M0 13L9 12L18 14.2Q16 27 9 35"), GOLD)
        + shape(symmetric("M0 13L9 12L15 13.2Q13 27 6 35"), BLUE)
        + shape(symmetric("M0 14L4 12L10 13Q8 25 0 30"), PAPER)
        + dots([(-2.4, 24.2), (0, 25.4), (2.4, 24.2)], GOLD, 1.6)
        + disc(0, 20.8, 2.4, GOLD)
        + dots([(0, 20.8)], SUIT, 1.7)
    )


def _sweater() -> str:
    """A round knitted yoke."""
    peaks = zip(_arc(18.6, 13.6, 19, 72), _arc(21.6, 16.6, 19, 72), strict=True)
    zigzag = " ".join("{:.1f} {:.1f}".format(*pair[i % 2]) for i, pair in enumerate(peaks))
    return (
        shape(symmetric("M0 12L9 11.5L17 13.6C14.5 20 8 23.4 0 23.4"), PAPER)
        + patch(diamonds(_arc(13.2, 9.6, 9, 68), 1.5), SUIT)
        + line(f"M{zigzag}", PAPER, 1)
        + shape(symmetric("M0 14.4Q3.6 14.4 5.6 10.6L8 12Q6 17.6 0 17.6"), BLUE)
    )


_FRONTS = {"K": _ermine, "Q": _bunad, "J": _sweater}


def front(rank: str) -> str:
    """The collar and chest, which both the whole figure and the bust wear."""
    return _FRONTS[rank]()


def cloak() -> str:
    """Shoulders, and the empty-handed arm with its knitted band."""
    body = (
        "M-5.5 11.5H12.5C24 13 31 15 33.5 22L37 35H-37C-35 24 -32 18 -25 15.4Q-17 12.8 -5.5 11.5Z"
    )
    band = "M-24.6 15.3L-19.6 13.8Q-23.6 22 -24 35H-29.4Q-29 23 -24.6 15.3Z"
    links = [(-23.1, 16.9), (-24.7, 21), (-25.8, 25.2), (-26.4, 29.4)]
    return (
        shape(body, SUIT)
        + shape(band, PAPER)
        + patch(diamonds(links, 1.6), SUIT)
        + line("M-28.6 19.6Q-31.4 25 -31.8 32", GOLD, 0.7)
        + rose(-16.2, 27, 6.8, GOLD)
    )


def sleeve() -> str:
    """The forearm that rises from the belt to the hand."""
    return shape("M15.5 35Q17.5 25 24.4 19.4L29.6 25.6Q27.4 29 27 35Z", BLUE) + shape(
        "M23 19.6L26.4 16.6L32 23.2L28.8 26.6Z", PAPER
    )


def shoulders() -> str:
    outline = "M0 12L9 11.5C21 13 26 15 26 24L26 32Q26 35 23 35"
    return shape(symmetric(outline), SUIT)


def belt() -> str:
    """The woven band where the two halves meet, in card coordinates."""
    links = [(50 + side * x, 70) for side in (1, -1) for x in (9, 14, 19, 24, 29, 34)]
    return (
        shape("M13.4 67H86.6Q88.2 70 86.6 73H13.4Q11.8 70 13.4 67Z", GOLD)
        + patch(diamonds(links, 1.9), SUIT)
        + disc(50, 70, 5.4, PAPER)
        + rose(50, 70, 7.6, SUIT)
    )
