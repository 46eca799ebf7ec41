"""Rosemaling in the Telemark manner: two scrolls from one root, each curling round a flower."""

import cmath
import math

from tools.deck.curves import course, through
from tools.deck.svg import (
    GOLD,
    at,
    definitions,
    disc,
    dots,
    group,
    line,
    patch,
    shape,
    use,
)

from .frame import WOOL, border, card, turned

RED = "#8f1f27"
_DARK = "#3d1016"
_BLUE = "#4f8fa8"
_GREEN = "#7fa06a"
_CORAL = "#e2694a"
_EYE = 1 - 27j


def _scroll(turn: float, outwards: float = 0) -> complex:
    """A point on the stem, `turn` quarters of a circle from the root."""
    return _EYE + cmath.rect(27 * 0.835**turn + outwards, math.pi / 2 * (1 + turn) + 0.03)


def _stem(width: float, inwards: float, colour: str) -> str:
    """One stroke of the brush, which swells and thins again."""
    steps = [(step / 2, math.sin(math.pi * step / 9) ** 1.2) for step in range(10)]
    sides = (
        course(through([_scroll(turn, (side * width - inwards) * swell) for turn, swell in way]))
        for side, way in ((0.5, steps), (-0.5, steps[::-1]))
    )
    return shape(next(sides) + next(sides).replace("M", "L"), colour)


def _leaf(root: complex, size: float, turn: float, colour: str, *, flip: bool = False) -> str:
    transform = at(round(root.real, 1), round(root.imag, 1), size, round(turn))
    return use("leaf", fill=colour, transform=transform + " scale(1 -1)" * flip)


def _on_stem(turn: float, size: float, colour: str, splay: float = 0) -> str:
    heading = math.degrees(cmath.phase(_scroll(turn + 0.1) - _scroll(turn)))
    return _leaf(_scroll(turn, 1), size, heading - splay, colour)


def _parts() -> dict[str, str]:
    leaf = '<path d="M0 0C7 0 11-2 13-6S21-9 20.5-4C20 2 9 3.5 0 0Z"/>'
    petal = shape("M0 0C-6-5-5-10-2-10.2Q0-12.5 2-10.2C5-10 6-5 0 0", WOOL)
    petal += patch("M0-2C-3-6-2-8.5 0-9 2-8.5 3-6 0-2", _CORAL)
    return {
        "leaf": leaf + patch("M8 .4C14 0 18-2 18.6-5.6 17.5-8 15-6.5 15.5-5 17-6 16-2 8 .4", WOOL),
        "petal": petal,
        "tulip": shape("M0 0C-6-5-4-11 0-15 4-11 6-5 0 0", WOOL)
        + patch("M0-2Q-3-8 0-12 3-8 0-2", _CORAL)
        + _leaf(1j, 0.62, -72, GOLD, flip=True)
        + _leaf(1j, 0.62, -108, GOLD),
    }


def _flower() -> str:
    petals = (use("petal", transform=f"rotate({turn})") for turn in range(0, 360, 60))
    heart = disc(0, 0, 3.6, _BLUE) + disc(0, 0, 1.7, GOLD, stroke="none")
    return group(*petals, heart, transform=at(_EYE.real - 1.5, _EYE.imag - 1, 1.02))


def back() -> str:
    hairlines = "M-15-43C-18-53-28-57-33-54S-33-45-29-48M13-40C22-42 29-47 28-52S21-54 23-50"
    hairlines += "M3 0C14 1 24-3 27-14"
    leaves = [
        (2.5, 0.9, _GREEN, 26),
        (2.2, 0.8, _BLUE, 2),
        (1.95, 0.8, _CORAL, 0),
        (1.7, 0.78, GOLD, 0),
        (1.45, 0.8, _GREEN, 2),
        (1.25, 0.9, _BLUE, 10),
        (1.02, 1, GOLD, 14),
        (0.85, 0.9, _CORAL, 12),
        (0.66, 0.93, _GREEN, 14),
        (0.48, 0.98, _BLUE, 18),
        (0.3, 1.08, GOLD, 20),
        (0.14, 0.85, _CORAL, 22),
    ]
    half = (
        *(_on_stem(*leaf) for leaf in leaves),
        _stem(7.5, 1, _BLUE),
        group(_stem(3, 2.6, GOLD), _stem(1.1, -1, WOOL), stroke="none"),
        _flower(),
        use("tulip", transform=at(26.3, -13, 1.08, 10)),
        _leaf(5 - 1j, 0.85, -20, _GREEN),
        dots([(34, -54), (34.5, -50), (34, -46), (33, -42)], GOLD, 1.5),
    )
    motif = patch("M-3.5 1.5C0 2 0-2.5 2.2-2S2.5 3.5-3.5 1.5", GOLD)
    return definitions(_parts()) + card(
        RED,
        border(motif + dots([(-2, -1.3)], WOOL, 1.3), disc(0, 0, 2, WOOL), GOLD),
        turned("hairlines", line(hairlines, WOOL, 0.55)),
        group(
            turned("half", *half),
            disc(0, 0, 4, GOLD),
            disc(0, 0, 2, _CORAL),
            stroke=_DARK,
            stroke_width=0.45,
        ),
    )
