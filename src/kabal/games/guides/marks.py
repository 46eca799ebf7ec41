"""The call-outs and arrows that are drawn over a guide's cards."""

from dataclasses import dataclass
from typing import NamedTuple

from kabal.engine.notation import DRAW, WASTE, Move
from kabal.engine.position import Position
from kabal.games.guides.parts import HIDDEN_CARDS
from kabal.games.guides.picture import CARD_HEIGHT, STEPS, Box, Picture

_COVERED_STRIP = CARD_HEIGHT / 2 - 9
_HEAD_LENGTH = 22
_HEAD_HALF_WIDTH = 13


class Callout(NamedTuple):
    """A frame around some cards, and where its number goes."""

    frame: Box
    badge: complex


@dataclass(frozen=True, slots=True)
class ArrowPaths:
    """Two SVG paths."""

    shaft: str
    head: str


def callout(picture: Picture, position: Position, marked: str) -> Callout:
    """Frame what a step's call-out marks. The number keeps clear of the cards' indices."""
    spelled, _, part = marked.partition(":")
    names, scale = spelled.split(), picture.mark_scale
    fan, cards = position.rules.pile[names[0]].fan, picture.cards(position, names[0])
    if part == HIDDEN_CARDS and fan == "down":
        strip = position.face_down(spelled) * STEPS["faceDown"]
        frame = _around([cards[0].box._replace(height=strip - 6)], 3)
        return Callout(frame, frame.centre + 22 / scale**2 - 6j)
    if all(map(position.is_covered, names)):
        # Only their upper halves show, and a number below would hide the index of another card.
        frame = _around([picture.places[n]._replace(height=_COVERED_STRIP) for n in names], 2)
        return Callout(frame, complex(frame.centre.real, frame.y - 5 * scale))
    # A fan's frame is wider, to leave room for one around its top card.
    is_fan = fan == "sideways" and part not in {"", "1"}
    if part == HIDDEN_CARDS:
        frame = _around([picture.places[spelled]], 3)
    elif part:
        frame = _around([card.box for card in cards[-int(part) :]], 9 if is_fan else 3)
    else:
        ends = [picture.places[n] for n in names] + [picture.top(position, n) for n in names]
        margin = 1 if names[0] in picture.overlapping else 5
        frame = _around(ends, 13 if fan == "down" and names[1:] else margin)
    x = frame.x + 27 if is_fan else frame.centre.real
    return Callout(frame, complex(x, frame.y + frame.height + 4 * scale))


def arrows(picture: Picture, position: Position, move: Move | None) -> list[ArrowPaths]:
    """Show where a move takes its cards. On a whole table that would only hide the call-outs."""
    if move is None or picture.whole_table:
        return []
    if move != DRAW:
        start = picture.cards(position, move.source)[-move.size].box.centre
        end = picture.top(position, move.target).centre
        if move.size > 1:
            # The card that leads a run shows only its upper edge, where the index must stay clear.
            start += 28 - 50j if end.real > start.real else -52 - 42j
        return [_arrow(start, end)]
    start = picture.places[move.source].centre
    if WASTE not in picture.places:
        dealt_to = [name for name in picture.view(position).stock.targets if name in picture.places]
        ends = (picture.top(position, name) for name in (dealt_to[0], dealt_to[-1]))
        return [_arrow(start, end.centre - 35j) for end in ends]
    start, end = start - 14, picture.places[WASTE].centre + 14
    return [_arrow(start, end) if position.stock else _arrow(end, start)]


def _around(boxes: list[Box], margin: float) -> Box:
    left, top = min(box.x for box in boxes) - margin, min(box.y for box in boxes) - margin
    right, bottom = max(b.x + b.width for b in boxes), max(b.y + b.height for b in boxes)
    return Box(left, top, right + margin - left, bottom + margin - top)


def _arrow(start: complex, end: complex) -> ArrowPaths:
    """Draw a bowed arrow. Along a row it hangs down, so as to pass under the cards' indices."""
    line = end - start
    hangs = abs(line.imag) < CARD_HEIGHT
    bow = line * (0.2j if (line.real >= 0) == hangs else -0.2j)
    control = (start + end) / 2 + bow * min(1, 300 / abs(line))
    heading = (end - control) / abs(end - control)
    tip = end - heading * 10
    neck = tip - heading * _HEAD_LENGTH
    wing = heading * 1j * _HEAD_HALF_WIDTH
    return ArrowPaths(
        shaft=f"M{_at(start)}Q{_at(control)} {_at(neck + heading * 3)}",
        head=f"M{_at(tip)}L{_at(neck + wing)} {_at(neck - wing)}Z",
    )


def _at(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
