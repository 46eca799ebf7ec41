"""The three faces of a card, and the marks on empty places."""

from .aces import ace
from .courts import COURTS, bust, figure
from .glyphs import glyph
from .pips import SUITS, field, pip
from .rose import rose
from .svg import SUIT, disc, group, line, rounded


def classic(rank: str, suit: str) -> str:
    """A traditional face. Its index fits the corner 36 wide and 26 high."""
    if rank == "T":
        index = glyph(rank, (13, 5.5), 19, 3.6, 0.88) + pip(suit, 29.5, 15, 13)
    else:
        index = glyph(rank, (12.4, 5.5), 19, 3.7) + pip(suit, 28.9, 15, 14)
    if rank in COURTS:
        middle = figure(rank, suit)
    else:
        middle = ace(suit) if rank == "A" else field(rank, suit)
    return middle + index + group(index, transform="rotate(180 50 70)")


def large(rank: str, suit: str) -> str:
    """A face for small screens. Its index fits the top 40."""
    index = glyph(rank, (26 if rank == "T" else 21, 4.6), 34.2, 4.5, 1.14) + pip(suit, 77, 22, 33)
    return index + (bust(rank, suit) if rank in COURTS else pip(suit, 50, 92, 68))


def tight(rank: str, suit: str) -> str:
    """The index alone, in the top 20."""
    return glyph(rank, (22 if rank == "T" else 17, 2.2), 17, 4.3, 1.6) + pip(suit, 82, 10.8, 17.4)


def marks() -> dict[str, str]:
    arrow = line("M68.3 77.5A19.8 19.8 0 1 1 66 58.3M67.5 47V59.5H55", SUIT, 5.5)
    ring = disc(50, 70, 19.8, "none", stroke=SUIT, stroke_width=5.5)
    return {
        "rose": rose(50, 70, 56, SUIT),
        **{f"suit-{suit}": pip(suit, 50, 70, 56) for suit in SUITS},
        **{f"mark-{rank}": glyph(rank, (50, 48), 44, 3) for rank in "AK"},
        "mark-on": rounded(line("M30 70H70M55 55L70 70L55 85", SUIT, 5.5)),
        "mark-again": rounded(arrow),
        "mark-end": rounded(ring, line("M43 63L57 77M57 63L43 77", SUIT, 5)),
    }
