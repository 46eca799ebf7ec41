"""What the backs share: a pale rim, and a border near enough the edge to show in a column.

Their drawings have the origin in the middle of the card.
"""

from tools.deck.svg import at, element, group, rounded, use

WOOL = "#f3eee1"
FIELD = {"x": -38.5, "y": -58.5, "width": 77, "height": 117}


def panel(inset: float, radius: float, fill: str, **attributes: str | float) -> str:
    size = {"width": 100 - 2 * inset, "height": 140 - 2 * inset}
    return element("rect", x=inset - 50, y=inset - 70, **size, rx=radius, fill=fill, **attributes)


def card(ground: str, *drawing: str) -> str:
    rim = panel(0.25, 6.8, WOOL, stroke="#a9a596", stroke_width=0.5)
    return rounded(rim, panel(3, 4.4, ground), *drawing, transform=at(50, 70))


def in_field(*drawing: str) -> str:
    """Cuts off what lies outside the border."""
    return element("svg", "".join(drawing), **FIELD, viewBox=" ".join(map(str, FIELD.values())))


def turned(name: str, *drawing: str) -> str:
    """A drawing and its twin, turned half a circle."""
    return group(*drawing, id=name) + use(name, transform="scale(-1)")


def mirrored(name: str, *drawing: str) -> str:
    """A drawing and its mirror image, to the other side."""
    return group(*drawing, id=name) + use(name, transform="scale(-1 1)")


def border(motif: str, corner: str, colour: str) -> str:
    """A band of a motif that is 7 long, with another in each corner, and a line inside it."""
    three = group(use("motif", x=-7), group(motif, id="motif"), use("motif", x=7), id="three")
    nine = group(use("three", x=-21), three, use("three", x=21), id="nine")
    top = group(nine, use("motif", x=-35), use("motif", x=35), id="top")
    side = use("top") + use("three", x=-49) + use("three", x=49)
    half = (
        group(top, transform=at(0, -62.7)),
        group(side, transform=at(42.7, 0, turn=90) + " scale(.985 1)"),
        mirrored("corner", group(corner, transform=at(42.5, -62.5))),
    )
    return turned("border", *half) + panel(11.5, 0, "none", stroke=colour, stroke_width=0.7)
