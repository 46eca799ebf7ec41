"""The few SVG elements the deck is made of, and the fixed colours.

Browsers agree on little inside a sprite loaded from another file, and the page's
content security policy forbids styles, so all is shapes and presentation attributes.
"""

import re
from collections.abc import Iterable

Value = str | float
Point = tuple[float, float]

SUIT = "currentColor"
INK = "#1d2330"
PAPER = "#fdfbf5"
GOLD = "#e8b347"
BRONZE = "#b9862b"
BLUE = "#5b87ad"
STEEL = "#d3dde4"
RED = "#c22a35"
GREEN = "#5c8f6c"
SKIN = "#f8d9bd"

_NUMBER = r"-?\d*\.?\d+"
_PAIR = re.compile(rf"({_NUMBER}) ({_NUMBER})")


def number(value: float) -> str:
    return f"{round(value, 3) + 0:g}"


def element(tag: str, content: str = "", /, **attributes: Value) -> str:
    written = "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def group(*children: str, **attributes: Value) -> str:
    return element("g", "".join(children), **attributes)


def shape(outline: str, fill: str, **attributes: Value) -> str:
    """A filled path, with whatever contour its group gives it."""
    return element("path", d=outline, fill=fill, **attributes)


def patch(outline: str, fill: str) -> str:
    """A filled path that never has a contour."""
    return shape(outline, fill, stroke="none")


def line(course: str, colour: str = INK, width: float = 0.55) -> str:
    return shape(course, "none", stroke=colour, stroke_width=width)


def disc(x: float, y: float, radius: float, fill: str, **attributes: Value) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def rounded(*children: str, **attributes: Value) -> str:
    """A group whose strokes have round ends and corners."""
    return group(*children, stroke_linecap="round", stroke_linejoin="round", **attributes)


def at(x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    """The transform that puts a drawing's origin at (x, y)."""
    steps = [f"translate({number(x)} {number(y)})"]
    if scale != 1:
        steps.append(f"scale({number(scale)})")
    if turn:
        steps.append(f"rotate({number(turn)})")
    return " ".join(steps)


def use(name: str, **attributes: Value) -> str:
    return element("use", href=f"#{name}", **attributes)


def two_way(name: str) -> str:
    """A part and its twin, turned half a circle about the middle of the card."""
    return use(name) + use(name, transform="rotate(180 50 70)")


def polygon(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{round(x, 2):g} {round(y, 2):g}" for x, y in points) + "Z"


def diamonds(centres: Iterable[Point], radius: float) -> str:
    side = number(radius)
    return "".join(
        f"M{x:.1f} {y - radius:.1f}l{side} {side}-{side} {side}-{side}-{side}z" for x, y in centres
    )


def dots(centres: Iterable[Point], colour: str, size: float) -> str:
    """Many dots in one path, which paints faster than as many circles. Needs round caps."""
    return line("".join(f"M{x:.1f} {y:.1f}h.01" for x, y in centres), colour, size)


def _flip(outline: str) -> str:
    return _PAIR.sub(lambda pair: f"{number(-float(pair[1]))} {pair[2]}", outline)


def both_sides(outline: str) -> str:
    """An outline of absolute `x y` pairs, plus its mirror image across x = 0."""
    return outline + _flip(outline)


def symmetric(half: str) -> str:
    """Close the right half of an outline (absolute M, L, Q and C) with its mirror image."""
    segments = re.findall(r"([MLQC])([^MLQC]+)", _flip(half))
    points = [" ".join(pair) for _, pairs in segments for pair in _PAIR.findall(pairs)]
    way_back = f"L{points.pop()}"
    for command, pairs in reversed(segments[1:]):
        way_back += command + " ".join(points.pop() for _ in _PAIR.findall(pairs))
    return f"{half}{way_back}Z"


def definitions(parts: dict[str, str]) -> str:
    return element("defs", "".join(group(drawing, id=name) for name, drawing in parts.items()))


def gradient(name: str, *stops: tuple[float, str]) -> str:
    """A fill that runs from the top of a shape to its bottom."""
    colours = "".join(element("stop", offset=place, stop_color=colour) for place, colour in stops)
    return element("linearGradient", colours, id=name, x2=0, y2=1)
