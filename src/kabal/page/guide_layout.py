"""Where things lie in a guide's picture, in the deck's units: a card is 100 by 140."""

from collections.abc import Iterable
from typing import NamedTuple

from kabal.engine.cards import Card
from kabal.engine.notation import COLUMN, WASTE
from kabal.engine.position import Position
from kabal.games.guides.parts import BLANK, Figure

CARD_WIDTH = 100
CARD_HEIGHT = 140
_NARROWEST = 4
_HIDDEN_STEP = 15
_FAN_STEP = {"classic": 40, "large": 55}


class Box(NamedTuple):
    """A rectangle, by default the size of a card."""

    x: float
    y: float
    width: float = CARD_WIDTH
    height: float = CARD_HEIGHT

    @property
    def right(self) -> float:
        """Its right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """Its lower edge."""
        return self.y + self.height

    @property
    def centre(self) -> complex:
        """Its middle, as a number that can be turned and scaled."""
        return complex(self.x + self.width / 2, self.y + self.height / 2)

    def grown(self, margin: float) -> "Box":
        """Return the box with a margin on every side."""
        return Box(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )


def around(boxes: Iterable[Box]) -> Box:
    """Return the smallest box that holds all these."""
    lefts, tops, rights, bottoms = zip(*((b.x, b.y, b.right, b.bottom) for b in boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


class LaidCard(NamedTuple):
    """A card in the picture."""

    card: Card
    box: Box
    size: int
    """How many cards it would take along, itself included."""
    face_up: bool


class LaidPile(NamedTuple):
    """A pile's place, and those of its cards that show."""

    place: Box
    cards: list[LaidCard]

    @property
    def top(self) -> Box:
        """The last card, or the empty place."""
        return self.cards[-1].box if self.cards else self.place

    @property
    def extent(self) -> Box:
        """All that the pile covers."""
        return around([self.place, self.top])


class Layout:
    """The measures of one figure, which stay the same while its cards move."""

    def __init__(self, figure: Figure, *, large_faces: bool) -> None:
        self._rows = figure.rows
        slots = max(map(len, self._rows))
        self.whole_table = slots > _NARROWEST
        # A whole table is drawn small, so it needs big indices and big marks.
        self.face = "large" if large_faces or self.whole_table else "classic"
        self.mark_scale = max(1, slots / 4.6)
        self.margin = 22 * self.mark_scale
        self._pitch = CARD_WIDTH + (16 if self.whole_table else 20)
        self._row_pitch = CARD_HEIGHT + 34 * self.mark_scale
        # On a 360 px phone, 38 gives a covered card the 24 px that a finger needs.
        self._open_step = 44 if self.face == "large" else 38
        self.width = self._row_width(max(slots, _NARROWEST)) + 2 * self.margin

    def piles(self, position: Position) -> dict[str, LaidPile]:
        """Lay out the piles that show."""
        piles = {}
        for number, row in enumerate(self._rows):
            left = (self.width - self._row_width(len(row))) / 2
            for slot, name in enumerate(row):
                if name != BLANK:
                    place = Box(left + slot * self._pitch, self.margin + number * self._row_pitch)
                    piles[name] = LaidPile(place, self._cards(position, name, place))
        return piles

    def height(self, positions: Iterable[Position]) -> float:
        """Return a height with room for each of these positions."""
        bottoms = (pile.top.bottom for each in positions for pile in self.piles(each).values())
        return max(bottoms) + self.margin * 1.3

    def _row_width(self, slots: int) -> float:
        return (slots - 1) * self._pitch + CARD_WIDTH

    def _cards(self, position: Position, name: str, place: Box) -> list[LaidCard]:
        cards, hidden = position.pile(name), position.face_down(name)
        fanned = name == WASTE and position.rules.draw > 1
        # A squared-up pile keeps its second card, which shows while the top one is dragged.
        first = 0 if name[0] == COLUMN else max(0, len(cards) - (3 if fanned else 2))
        laid, box = [], place
        for index in range(first, len(cards)):
            laid.append(LaidCard(cards[index], box, len(cards) - index, index >= hidden))
            if name[0] == COLUMN:
                box = box._replace(y=box.y + (_HIDDEN_STEP if index < hidden else self._open_step))
            elif fanned:
                box = box._replace(x=box.x + _FAN_STEP[self.face])
        return laid
