"""Where a figure's cards lie, in the deck's units: a card is 100 by 140.

Nothing is fitted to a screen. The picture scales as a whole, so its marks hold both for the
drawing that needs no script and for the table that the script puts in its place. Both styles of
face have the same measures, so a device needs only one copy of each guide.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from kabal.engine.cards import Card
from kabal.engine.position import Position
from kabal.games.guides.parts import Figure, overlapping_piles
from kabal.play.view import TableView, view_table

CARD_WIDTH = 100
CARD_HEIGHT = 140
_NARROWEST = 4
# How much of a covered card shows: enough for a large index, and for a finger on a 360 px phone.
STEPS = {"faceDown": 15, "faceUp": 44, "sideways": 55, "aside": 110}
# Through a wider gap between overlapping cards, those beneath would show as clutter.
_OVERLAP_GAP = 6


class Box(NamedTuple):
    """A rectangle, by default the size of a card."""

    x: float
    y: float
    width: float = CARD_WIDTH
    height: float = CARD_HEIGHT

    @property
    def centre(self) -> complex:
        """Its middle, as a number that can be turned and scaled."""
        return complex(self.x + self.width / 2, self.y + self.height / 2)


class ShownCard(NamedTuple):
    """A card in the picture."""

    card: Card
    box: Box
    face_up: bool
    size: int
    """How many cards it would take along, itself included."""


class Picture:
    """A figure, with room for each of the positions that it goes through."""

    def __init__(self, figure: Figure, later: Iterable[Position] = ()) -> None:
        slots = max(_NARROWEST, *(2 * max(-x, x + 1) for x, _ in figure.places.values()))
        self.whole_table = slots > _NARROWEST
        # A whole table is drawn small, so it needs big marks.
        self.mark_scale = max(1, slots / 4.6)
        margin, gap = 22 * self.mark_scale, 16 if self.whole_table else 20
        across, down = CARD_WIDTH + gap, CARD_HEIGHT + 34 * self.mark_scale
        self.width = slots * across - gap + 2 * margin
        self.places = {
            name: Box((self.width + gap) / 2 + x * across, margin + y * down)
            for name, (x, y) in figure.places.items()
        }
        self.overlapping = [n for n in self.places if n in overlapping_piles(figure.position.rules)]
        if self.overlapping:
            self._tighten(margin, across, down)
        tops = (self.top(each, name) for each in (figure.position, *later) for name in self.places)
        self.height = max(top.y for top in tops) + CARD_HEIGHT + 1.3 * margin

    def _tighten(self, margin: float, across: float, down: float) -> None:
        """Overlap piles as on the table, and raise them as far as the piles above allow."""
        middle = (self.width - CARD_WIDTH) / 2
        top = min(self.places[name].y for name in self.overlapping)
        shape = {
            name: Box(
                middle + (box.x - middle) / across * (CARD_WIDTH + _OVERLAP_GAP),
                (box.y - top) / down * CARD_HEIGHT,
            )
            for name, box in self.places.items()
            if name in self.overlapping
        }
        needed = (
            other.y + down - box.y
            for box in shape.values()
            for other in self.places.values()
            if other.y < top and abs(other.x - box.x) < CARD_WIDTH
        )
        start = max([margin, *needed])
        self.places |= {name: Box(box.x, start + box.y) for name, box in shape.items()}

    def face(self, wanted: str) -> str:
        """Choose the style of the cards' faces. A whole table needs large indices."""
        return "large" if self.whole_table else wanted

    def fixed_layout(self, face: str) -> dict[str, object]:
        """Give the table's script the same measures, in card widths."""
        return {
            "width": self.width / CARD_WIDTH,
            "corners": {
                name: {"x": place.x / CARD_WIDTH, "y": place.y / CARD_WIDTH}
                for name, place in self.places.items()
            },
            "steps": {name: step / CARD_WIDTH for name, step in STEPS.items()},
            "face": self.face(face),
        }

    def view(self, position: Position) -> TableView:
        """Describe the piles that show, in reading order, as for the table."""
        table = view_table(position)
        piles = {pile.name: pile for pile in table.piles}
        shown = [piles[name] for name in self.places]
        moves = {c: table.moves[c] for pile in shown for c in pile.cards if c in table.moves}
        return replace(table, piles=shown, moves=moves)

    def cards(self, position: Position, name: str) -> list[ShownCard]:
        """Place a pile's cards from bottom to top, but for those that are covered completely."""
        pile, cards, box = position.rules.pile[name], position.pile(name), self.places[name]
        showing = {"down": len(cards), "sideways": pile.fan_size, "aside": 2}.get(pile.fan, 1)
        shown = []
        for index in range(max(0, len(cards) - showing), len(cards)):
            face_up = index >= position.face_down(name)
            if pile.fan == "aside" and face_up:
                box = Box(self.places[name].x + STEPS["aside"], box.y)
            shown.append(ShownCard(cards[index], box, face_up, len(cards) - index))
            if pile.fan == "down":
                box = Box(box.x, box.y + STEPS["faceUp" if face_up else "faceDown"])
            else:
                box = Box(box.x + STEPS["sideways"], box.y)
        return shown

    def top(self, position: Position, name: str) -> Box:
        """Return the box of a pile's last card, or of its empty place."""
        cards = self.cards(position, name)
        return cards[-1].box if cards else self.places[name]
