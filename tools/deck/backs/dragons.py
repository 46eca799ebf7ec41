"""Dragons and tendrils, woven over and under as on a stave church's portal."""

import cmath
import math
from collections.abc import Iterator
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

from tools.deck.curves import Cubic, along, course, spelt, through
from tools.deck.svg import Value, at, disc, element, group, line, patch, shape, use

from .frame import WOOL, border, card, mirrored, turned

TAR = "#2e1c12"
_PINE = "#e0a650"
_GROOVE = "#96561f"
_PALE = "#efdcb4"
_BLOOD = "#cf5236"
_GAP = 1.5
_STEPS = 8


class _Ribbon(NamedTuple):
    curve: list[Cubic]
    width: float
    colour: str


def _ribbons() -> list[_Ribbon]:
    half = [13 - 7j, 17.8 - 15.5j, 13 - 24j, -31j, -13 - 37j, -26 - 39.5j, -33 - 45j, -30 - 51j]
    half.append(-22 - 51.5j)
    body = [-point for point in reversed(half)] + [0, *half]
    quarter = [12 - 15.5j, 23 - 15.5j, 31.5 - 19j, 35 - 25.5j, 31.5 - 31j, 26 - 30j, 25.5 - 23.5j]
    quarter += [31 - 15j, 35 - 8j, 32 - 1.5j, 26 + 3j, 20 + 4j]
    side = [*quarter, 16.5, *(point.conjugate() for point in reversed(quarter))]
    tendril = [-15.5j, *side, 15.5j, *(-point for point in side)]
    circle = [cmath.rect(11.3, math.tau * step / 7) * 1j for step in range(7)]
    rings = ([middle + point for point in circle] for middle in (-31j, 0, 31j))
    return [
        _Ribbon(through(body), 5.2, _PINE),
        _Ribbon(through([point.conjugate() for point in body]), 5.2, _PINE),
        _Ribbon(through(tendril, closed=True), 1.8, _PALE),
        *(_Ribbon(through(ring, closed=True), 2.2, _BLOOD) for ring in rings),
    ]


def _cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


class _Pass(NamedTuple):
    """One ribbon at a crossing."""

    ribbon: int
    place: float
    """Counted in steps from the ribbon's start."""
    crossing: int
    reach: float
    """How far to each side the other ribbon touches it."""


def _passes(ribbons: list[_Ribbon]) -> list[_Pass]:
    # Each is shifted a hair, so that no crossing falls exactly between two steps.
    steps = [
        (index, place, start + index * (0.04 + 0.09j), end - start)
        for index, ribbon in enumerate(ribbons)
        for place, (start, end) in enumerate(pairwise(along(ribbon.curve, _STEPS)))
    ]
    found: list[_Pass] = []
    for (one, place, a, u), (other, other_place, b, v) in combinations(steps, 2):
        if abs(a - b) > 4 or not (area := _cross(u, v)):
            continue
        s, t = _cross(b - a, v) / area, _cross(b - a, u) / area
        if 0.001 < s < 0.999 and 0.001 < t < 0.999:
            sine = abs(area / abs(u * v))
            mine, theirs = ((ribbons[each].width + _GAP) / 2 for each in (one, other))
            cosine, crossing = math.sqrt(1 - sine**2), len(found)
            found.append(_Pass(one, place + s, crossing, (theirs + mine * cosine) / sine))
            found.append(_Pass(other, other_place + t, crossing, (mine + theirs * cosine) / sine))
    return sorted(found)


def _on_top(passes: list[_Pass]) -> Iterator[_Pass]:
    """Let each ribbon go over and under by turns, in step with those that it meets."""
    first_is_over: dict[int, bool] = {}
    for _, group_of_passes in groupby(passes, lambda each: each.ribbon):
        own = list(enumerate(group_of_passes))
        met = (
            turn + first_is_over[it.crossing] for turn, it in own if it.crossing in first_is_over
        )
        phase = next(met, 0)
        for turn, each in own:
            first_is_over.setdefault(each.crossing, (turn + phase) % 2 == 0)
            if (turn + phase) % 2 == 0:
                yield each


def _bridge(ribbon: _Ribbon, over: _Pass, beyond: float) -> str:
    """The stretch of a ribbon that is drawn again, on top."""
    points = along(ribbon.curve, 8 * _STEPS)
    middle = round(8 * over.place)
    start, end = (
        next(point for point in way if abs(point - points[middle]) > over.reach + beyond)
        for way in (points[middle::-1] + points[::-1], points[middle:] + points)
    )
    return f"M{spelt(start)}Q{spelt(2 * points[middle] - (start + end) / 2, end)}"


def _carved(index: int, ribbon: _Ribbon, bridges: list[_Pass]) -> tuple[str, str]:
    """A whole ribbon, and its bridges. Their faces outrun their outlines, to leave no seam."""
    outline: dict[str, Value] = {"stroke": TAR, "stroke_width": ribbon.width + _GAP}

    def face(name: str) -> str:
        groove = use(name, stroke=_GROOVE, stroke_width=0.7, stroke_linecap="round")
        wood = use(name, stroke=ribbon.colour, stroke_width=ribbon.width)
        return wood + groove * (ribbon.colour == _PINE)

    whole, top = f"whole{index}", f"top{index}"
    short, long = ("".join(_bridge(ribbon, it, beyond) for it in bridges) for beyond in (0.5, 1))
    paths = element("path", id=whole, d=course(ribbon.curve)) + element("path", id=top, d=long)
    return (
        element("defs", paths) + use(whole, **outline) + face(whole),
        element("path", d=short, **outline) + face(top) if bridges else "",
    )


def _head() -> str:
    """It faces right, with its neck at the origin."""
    skull = "M-1-2.8C3-5.5 7-4 10-2Q14-.5 15-4C18-4 18 1.5 13 1.6"
    skull += "L7 1.4Q9 4 13 4.2C11 7 5 6 2.5 3.6L-1 2.8"
    return (
        patch("M5-3.5Q1-7-6-5.5Q-1-5 0-2", _BLOOD)
        + patch(skull, _PINE)
        + line("M8 2.6Q14 2 17 5", _BLOOD, 0.9)
        + shape("M2-1.2C2-3.4 6-3 9-.6 6 .6 2 1 2-1.2", WOOL, stroke=TAR, stroke_width=0.6)
        + disc(4.4, -1.2, 0.9, TAR)
    )


def back() -> str:
    ribbons = _ribbons()
    passes = _passes(ribbons)
    # Of two ribbons, the one that is drawn last lies on top with no bridge.
    drawn_first = {each.crossing: each.ribbon for each in reversed(passes)}
    on_top = [each for each in _on_top(passes) if each.ribbon == drawn_first[each.crossing]]
    layers = [
        _carved(index, ribbon, [each for each in on_top if each.ribbon == index])
        for index, ribbon in enumerate(ribbons)
    ]
    weave = [whole for whole, _ in layers] + [bridges for _, bridges in layers]
    rope = line("M-3.5 2C-1 2-1-2 1.5-2M0 2C2.5 2 2.5-2 5-2", _PINE, 1.3)
    return card(
        TAR,
        border(group(rope, transform=at(-0.75, 0)), disc(0, 0, 2, _PALE), _GROOVE),
        group(*weave, fill="none", stroke_linecap="butt"),
        turned("heads", mirrored("head", group(_head(), transform=at(-22.5, -51.3, 1, 6)))),
    )
