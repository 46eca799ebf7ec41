"""The call-outs and arrows that are drawn over a guide's cards."""

from typing import NamedTuple

from kabal.engine.notation import COLUMN, DRAW, STOCK, WASTE, Move
from kabal.games.guides.parts import HIDDEN_CARDS
from kabal.page.guide_layout import CARD_HEIGHT, Box, LaidPile, around

_HEAD_LENGTH = 22
_HEAD_HALF_WIDTH = 13


class Callout(NamedTuple):
    """A frame around some cards, and where its number goes."""

    frame: Box
    badge: complex


class Arrow(NamedTuple):
    """Two SVG paths."""

    shaft: str
    head: str


def callout(piles: dict[str, LaidPile], marked: str, scale: float) -> Callout:
    """Frame what a step's call-out marks. The number keeps clear of the cards' indices."""
    names, _, part = marked.partition(":")
    if not part:
        frame = around(piles[name].extent for name in names.split())
        frame = frame.grown(13 if names[0] == COLUMN and " " in names else 5)
        return Callout(frame, complex(frame.centre.real, frame.bottom + 4 * scale))
    pile = piles[names]
    if part == HIDDEN_CARDS:
        first_open = next(laid.box for laid in pile.cards if laid.face_up)
        frame = pile.place._replace(height=first_open.y - pile.place.y - 6).grown(3)
        return Callout(frame, complex(frame.centre.real + 22 / scale**2, frame.centre.imag - 6))
    cards = pile.cards[-int(part) :]
    # A fan's frame is wider, to leave room for one around its top card.
    frame = around(laid.box for laid in cards).grown(9 if names == WASTE and cards[1:] else 3)
    x = cards[0].box.x + 18 if names == WASTE and cards[1:] else frame.centre.real
    return Callout(frame, complex(x, frame.bottom + 4 * scale))


def arrows(piles: dict[str, LaidPile], move: Move, scale: float) -> list[Arrow]:
    """Show where a move takes its cards."""
    if move != DRAW:
        source = piles[move.source].cards[-move.size].box
        start, end = source.centre, piles[move.target].top.centre
        if move.size > 1:
            # The card that leads a run shows only its upper edge, where the index must stay clear.
            start += 28 - 50j if end.real > start.real else -52 - 42j
        return [_arrow(start, end, scale)]
    stock = piles[STOCK]
    if WASTE not in piles:
        row = [pile.top.centre - 35j for name, pile in piles.items() if name[0] == COLUMN]
        return [_arrow(stock.place.centre, end, scale) for end in (row[0], row[-1])]
    ends = stock.place.centre - 14, piles[WASTE].place.centre + 14
    return [_arrow(ends[0], ends[1], scale) if stock.cards else _arrow(ends[1], ends[0], scale)]


def _arrow(start: complex, end: complex, scale: float) -> Arrow:
    """Draw a bowed arrow. Along a row it hangs down, so as to pass under the cards' indices."""
    line = end - start
    hangs = abs(line.imag) < CARD_HEIGHT
    bow = line * (0.2j if (line.real >= 0) == hangs else -0.2j)
    control = (start + end) / 2 + bow * min(1, 300 / abs(line))
    heading = (end - control) / abs(end - control)
    tip = end - heading * 10
    neck = tip - heading * _HEAD_LENGTH * scale
    wing = heading * 1j * _HEAD_HALF_WIDTH * scale
    return Arrow(
        shaft=f"M{_at(start)}Q{_at(control)} {_at(neck + heading * 3)}",
        head=f"M{_at(tip)}L{_at(neck + wing)} {_at(neck - wing)}Z",
    )


def _at(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
