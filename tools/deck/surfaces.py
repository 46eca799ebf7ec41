"""The tables' textures: light and shade alone, which `art.css` lays over each theme's colours.

A picture has no size of its own, so it fills the table, and its tiles are measured in pixels.
None has a filter, as a browser would run that again for each repaint.
"""

import math
from collections.abc import Callable
from itertools import groupby
from random import Random

from .curves import strides
from .svg import at, definitions, element, group, line, patch, rounded, use

_BOARD = 1200


def _tiled(name: str, width: int, height: int, *drawing: str, turn: int = 0) -> str:
    place = {"patternUnits": "userSpaceOnUse", "patternTransform": f"rotate({turn})"}
    tile = element("pattern", "".join(drawing), id=name, width=width, height=height, **place)
    return tile + element("rect", width="100%", height="100%", fill=f"url(#{name})")


def _covering(width: int, height: int, *drawing: str) -> str:
    box = f"0 0 {width} {height}"
    return element("svg", "".join(drawing), viewBox=box, preserveAspectRatio="xMidYMid slice")


def _specks(seed: int, count: int, size: int, mark: str = "h.1") -> str:
    chance = Random(seed)
    spots = ((chance.randrange(2, size - 2), chance.randrange(2, size - 2)) for _ in range(count))
    return "".join(f"M{x} {y}{mark}" for x, y in spots)


def _ring(points: list[complex]) -> str:
    """A few of the points. Where it ends inside the board, it turns to meet its mirror image."""
    first, last = points[0], points[-1]
    start = [first] if first.real == 0 else [first.real, points[3]]
    end = [last] if last.real == _BOARD else [points[-4], last.real]
    return strides([*start, *points[12:-10:20], *end])


def _grain() -> str:
    """Half of a board: where a saw cuts the rings of a trunk that is not quite straight."""
    chance, radius, rings = Random(5), 22.0, ""
    for _ in range(17):
        radius += chance.uniform(3, 6)
        cuts = []
        for x in range(0, _BOARD + 1, 2):
            depth = 26 + x / 36 + 7 * math.sin(x / 130) + 1.5 * math.sin(x / 47 + radius / 9)
            cuts.append(complex(x, 4 * math.sqrt(max(0, radius**2 - depth**2))))
        for is_cut, run in groupby(cuts, lambda point: point.imag > 0):
            if is_cut and len(points := list(run)) > 9:
                rings += _ring(points)
    return rings


def wood() -> str:
    parts = {
        "rings": element("path", d=_grain(), transform="scale(1 .25)"),
        "half": use("rings", stroke_width=5, stroke_opacity=0.11)
        + use("rings", stroke_width=15, stroke_opacity=0.05),
        "board": group(
            use("half"), use("half", transform="scale(1 -.8)"), fill="none", stroke="#000"
        ),
        "length": use("board") + use("board", transform="scale(-1 1)"),
    }
    boards = ""
    # Where each board's grain is mirrored, and where its heart lies.
    layout = [(1080, 52), (330, 84), (900, 40), (160, 70), (1190, 80), (440, 48)]
    for row, (middle, heart) in enumerate(layout):
        drawing = (
            use("length", x=middle, y=heart)
            + patch("M0 0H1300V130H0", ("#0000", "#00000012", "#ffd9a00a", "#00000008")[row % 4])
            + line("M0 129H1300", "#0004", 1.5)
            + line("M0 .5H1300", "#ffffff14", 1)
        )
        boards += element("svg", drawing, y=130 * row, width=1300, height=130)
    pores = line("M0 2h40M60 7h70M20 13h55M90 18h45M5 22h30M50 27h60", "#0000000f", 1)
    return definitions(parts) + _covering(1300, 780, boards) + _tiled("pores", 149, 29, pores)


def weave() -> str:
    """Goose-eye twill, a thread at a time."""
    fold = [abs(step - 7) for step in range(14)]
    cells = [(x, y, (fold[x] + fold[y]) % 4 < 2) for x in range(14) for y in range(14)]
    weft = "".join(f"M{3 * x} {3 * y + 1.5}h3" for x, y, is_weft in cells if is_weft)
    threads = line("M0 0H3M0 0V3", "#0000002b", 1.2)
    slubs = line("M0 4.5h90M70 22.5h120M20 46.5h60M110 61.5h80M40 85.5h110", "#ffffff05", 3)
    return (
        _tiled("eyes", 42, 42, line(weft, "#ffd9c00f", 3))
        + _tiled("threads", 3, 3, threads)
        + _tiled("slubs", 201, 99, slubs)
    )


def _cleft(seed: int) -> str:
    """The ragged edge of one layer of stone."""
    chance, points, drift = Random(seed), [0j], 0.0
    while points[-1].real < 1500:
        drift = 0.75 * drift + chance.uniform(-7, 7)
        points.append(points[-1] + complex(chance.choice([3, 6, 12, 24, 40]), drift))
    return strides(points)


def slate() -> str:
    parts = {}
    for name, seed in (("a", 2), ("b", 11)):
        parts[name] = element("path", d=_cleft(seed))
        shade = (
            use(name, y=width / 2, stroke="#000", stroke_width=width, stroke_opacity=0.035)
            for width in (3, 14, 44)
        )
        light = (
            use(name, y=-width / 2, stroke="#fff", stroke_width=width, stroke_opacity=opacity)
            for width, opacity in ((1.2, 0.06), (30, 0.014))
        )
        parts[f"{name}-step"] = rounded(*shade, *light, fill="none")
    chance = Random(4)
    steps = (
        use(
            f"{'ab'[row % 2]}-step",
            transform=at(-chance.randrange(100, 500), 105 * row, 1.3, -chance.randrange(14, 24)),
        )
        for row in range(1, 14)
    )
    slab = _covering(1200, 800, *steps)
    mica = _tiled("mica", 61, 61, line(_specks(1, 30, 61, "h2"), "#ffffff12", 1), turn=-20)
    pits = _tiled("pits", 47, 47, line(_specks(2, 30, 47, "h3"), "#00000017", 1), turn=-16)
    return definitions(parts) + slab + mica + pits


def _ridge(seed: int, height: int) -> str:
    chance = Random(seed)
    peaks = (
        complex(
            x + chance.randint(-9, 9),
            200
            - height
            * (
                0.55
                + 0.3 * math.sin(x / 70 + seed) * math.sin(x / 170)
                + chance.uniform(-0.12, 0.12)
            ),
        )
        for x in range(-30, 1660, 30)
    )
    return strides(peaks) + "V200H-40"


def night() -> str:
    stars = definitions(
        {"stars": element("path", d=_specks(6, 34, 400), stroke="#dfe8ff", stroke_linecap="round")}
    )
    sky = "".join(
        _tiled(
            f"sky{size}",
            size,
            size,
            use(
                "stars",
                stroke_width=width,
                stroke_opacity=opacity,
                transform=f"scale({size / 400})",
            ),
            turn=turn,
        )
        for size, width, opacity, turn in (
            (240, 1.8, 0.3, 17),
            (400, 1.5, 0.45, 52),
            (880, 1, 0.6, 0),
        )
    )
    land = patch(_ridge(1, 190), "#0b1636") + patch(_ridge(5, 110), "#070e24")
    box = {"viewBox": "0 0 1600 200", "preserveAspectRatio": "xMidYMax slice"}
    return stars + sky + element("svg", land, y="78%", height="22%", overflow="visible", **box)


SURFACES: dict[str, Callable[[], str]] = {
    "wood": wood,
    "weave": weave,
    "slate": slate,
    "night": night,
}
