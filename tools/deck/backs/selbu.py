"""A Selbu rose on a knitted ground."""

from tools.deck.rose import rose
from tools.deck.svg import GOLD, RED, Point, diamonds, element, line, patch, polygon, rounded

from .frame import WOOL

NAVY = "#24426f"
_STITCH = "#6f8fba"


def _panel(inset: float, radius: float, fill: str, **attributes: str | float) -> str:
    width, height = 100 - 2 * inset, 140 - 2 * inset
    return element(
        "rect", x=inset, y=inset, width=width, height=height, rx=radius, fill=fill, **attributes
    )


def _lozenge(radius: float) -> list[Point]:
    return [(50, 70 - radius), (50 + radius, 70), (50, 70 + radius), (50 - radius, 70)]


def _border() -> str:
    """A chain of diamonds, near enough the edge to show in a stack of cards."""
    across = [(7.5 + 85 * i / 16, y) for y in (7.5, 132.5) for i in range(17)]
    down = [(x, 7.5 + 125 * i / 24) for x in (7.5, 92.5) for i in range(1, 24)]
    return patch(diamonds(across + down, 1.8), WOOL)


def _ground() -> str:
    """Scattered single stitches, which leave room for the roses."""
    stitches = ""
    for row in range(-13, 14):
        for column in range(-8, 9):
            x, y = 4 * column, 4 * row
            by_small_rose = abs(x) > 12 and abs(y) > 32
            if (row + column) % 2 and abs(x) + abs(y) > 40 and not by_small_rose:
                point = 1.3 if y > 0 else -1.3
                stitches += f"M{48.9 + x:g} {70 + y - point / 2:g}l1.1 {point} 1.1 {-point}"
    return line(stitches, _STITCH, 0.8)


def back() -> str:
    corners = [(50 + x, 70 + y) for x in (-13.6, 13.6) for y in (-13.6, 13.6)]
    return rounded(
        _panel(0.25, 6.8, WOOL, stroke="#a9a596", stroke_width=0.5),
        _panel(3, 4.4, NAVY),
        _border(),
        _panel(11.8, 1, "none", stroke=_STITCH, stroke_width=0.7),
        _ground(),
        line(polygon(_lozenge(36.5)), WOOL, 1),
        rose(50, 70, 44, WOOL),
        patch(diamonds(_lozenge(22.5), 4.4), GOLD),
        patch(diamonds(corners, 1.6), _STITCH),
        *(rose(x, y, 15, WOOL) for x in (24.5, 75.5) for y in (24.5, 115.5)),
    )


def favicon() -> str:
    return element("rect", width=32, height=32, rx=7, fill=RED) + rose(16, 16, 25, "#fff")
