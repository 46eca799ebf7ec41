"""Rank letters and figures, as the centre lines of a round pen."""

from .svg import SUIT, Point, element, number, use

RANKS = "A23456789TJQK"
HEIGHT = 20

# Each is centred on x = 0 and runs from y = 0 to HEIGHT.
_STROKES = {
    "A": "M-7.2 20 0 0 7.2 20M-5 14.4H5",
    "2": "M-5.8 4.9C-5.4 1.7-3.1-.2 0-.2 3.4-.2 5.7 2 5.7 5.1 5.7 10.4-2 14-5.9 20H6.2",
    "3": "M-5.3 0H5.3L-.9 7.7C3.5 7.4 6.2 10 6.2 13.8 6.2 17.6 3.5 20.2-.2 20.2"
    "-3 20.2-5.1 18.9-6.1 16.7",
    "4": "M3.4 20V0L-7 14.6H7",
    "5": "M5.2 0H-4.2L-5.1 9C-3.7 7.8-2 7.2 0 7.2 3.7 7.2 6.2 9.9 6.2 13.6"
    " 6.2 17.5 3.5 20.2-.3 20.2-2.9 20.2-4.9 19-6 17.1",
    "6": "M2.4 0C-2.4 3.4-6.3 8.6-6.3 13.9A6.3 6.3 0 0 0 6.3 13.9 6.3 6.3 0 0 0-6.3 13.9",
    "7": "M-6.2 0H6.2L-2.4 20",
    "8": "M0 9A5.2 4.6 0 0 0 0-.2 5.2 4.6 0 0 0 0 9 6.3 5.6 0 0 0 0 20.2 6.3 5.6 0 0 0 0 9",
    "9": "M-2.4 20C2.4 16.6 6.3 11.4 6.3 6.1A6.3 6.3 0 0 0-6.3 6.1 6.3 6.3 0 0 0 6.3 6.1",
    "T": "M-10 2.2-7.2 0V20M0 5.4C0-2.1 9.6-2.1 9.6 5.4V14.6C9.6 22.1 0 22.1 0 14.6Z",
    "J": "M-1.4 0H5V14.4C5 22-5.4 22.2-5.8 15",
    "Q": "M-.6-.2C-9.8-.2-9.8 19.6-.6 19.6S8.6-.2-.6-.2M.2 13.4 6.8 20.6",
    "K": "M-5.8 0V20M5.8 0-5.8 12.4M-1.2 7.8 6.6 20",
}


def parts() -> dict[str, str]:
    pen = {"fill": "none", "stroke": SUIT, "stroke_linecap": "round", "stroke_linejoin": "round"}
    return {f"rank-{rank}": element("path", d=d, **pen) for rank, d in _STROKES.items()}


def glyph(rank: str, top_middle: Point, height: float, weight: float, widen: float = 1) -> str:
    """A rank whose ink hangs from `top_middle` and is `height` tall."""
    x, top = top_middle
    scale = height / (HEIGHT + weight)
    matrix = (scale * widen, 0, 0, scale, x, top + scale * weight / 2)
    transform = f"matrix({' '.join(map(number, matrix))})"
    return use(f"rank-{rank}", transform=transform, stroke_width=weight)
