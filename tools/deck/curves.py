"""Smooth curves through points, which are complex numbers here, and short ways to spell them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

Cubic = tuple[complex, complex, complex, complex]


def through(points: Sequence[complex], *, closed: bool = False) -> list[Cubic]:
    """A Catmull-Rom spline, a little rounder than is usual."""
    ends = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]
    fours = (ends[start : start + 4] for start in range(len(ends) - 3))
    return [(b, b + (c - a) / 5.5, c - (d - b) / 5.5, c) for a, b, c, d in fours]


def along(curve: Iterable[Cubic], steps: int) -> list[complex]:
    """Points on a curve, `steps` to each of its parts."""
    points: list[complex] = []
    for a, b, c, d in curve:
        for step in range(bool(points), steps + 1):
            t, s = step / steps, 1 - step / steps
            points.append(s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d)
    return points


def spelt(*points: complex) -> str:
    numbers = (round(part, 1) + 0 for point in points for part in (point.real, point.imag))
    return " ".join(f"{number:g}" for number in numbers).replace(" -", "-")


def course(curve: Sequence[Cubic]) -> str:
    """The path of a smooth curve."""
    first, *rest = curve
    return f"M{spelt(first[0])}C{spelt(*first[1:])}" + "".join(f"S{spelt(*c[2:])}" for c in rest)


def strides(points: Iterable[complex]) -> str:
    """The path of straight lines between whole-numbered points."""
    whole = [complex(round(point.real), round(point.imag)) for point in points]
    return f"M{spelt(whole[0])}l{spelt(*(b - a for a, b in pairwise(whole)))}"
