"""What a move spoils, in cards: the first move of a better line that it stands in the way of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from kabal.coach.lines import is_real
from kabal.engine.cards import Card
from kabal.engine.errors import N_
from kabal.engine.legality import draw_refusal, lift_refusal
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position
from kabal.play.assist import goes_up, moved_card, turns_a_card
from kabal.play.game import Frame

Kind = Literal["buried", "place", "gap", "up", "stock", "drew", "missed"]
"""Stored with players' lessons, so a kind keeps its spelling."""

KIND_NAMES: dict[Kind, str] = {
    "buried": N_("Burying a card that is needed"),
    "place": N_("Using up a place that another card needs"),
    "gap": N_("Filling an empty column too soon"),
    "up": N_("Sending a card to a foundation too soon"),
    "stock": N_("Shifting the order of the stock"),
    "drew": N_("Drawing too soon"),
    "missed": N_("Overlooking a better move"),
}

UP, GAP = "up", "gap"


@dataclass(frozen=True, slots=True)
class Cause:
    """A move keeps the card `needed` from its `place`. Cards are spelled as they are printed."""

    kind: Kind = "missed"
    needed: str = ""
    place: str = ""
    """The card that it was to lie on, `UP` for a foundation, or `GAP` for an empty column."""
    turns: bool = False
    """Whether moving it there turns a hidden card."""

    def in_words(self, position: Position, move: Move, translate: Callable[..., str]) -> str:
        """Say what a move does, with "it" for the move. Empty if it spoils nothing in sight."""
        if self.kind == "missed":
            return ""
        sentences = self._sentences(position, move)
        if self.turns:
            sentences.append(N_("That would turn a hidden card."))
        return " ".join(translate(each, card=self.needed, place=self.place) for each in sentences)

    def _sentences(self, position: Position, move: Move) -> list[str]:
        if self.kind == "gap":
            return [N_("It uses up the empty column, which is needed for {card}.")]
        if self.kind == "up":
            return [N_("It sends {place} up too soon: {card} needs it to lie on.")]
        if self.kind == "place":
            if moved_card(position, move).label == self.needed:
                return [N_("It uses up the place on {place}, which the other {card} needs.")]
            return [N_("It uses up the place on {place}, which {card} needs.")]
        needs = {
            UP: N_("{card} is needed on a foundation."),
            GAP: N_("{card} is needed in the empty column."),
        }
        return [self._loss(position), needs.get(self.place, N_("{card} is needed on {place}."))]

    def _loss(self, position: Position) -> str:
        if self.kind == "buried":
            return N_("It buries {card}.")
        if self.kind == "stock":
            return N_("It shifts the stock, so that {card} no longer comes up.")
        if not position.rules.has_waste:
            return N_("The new row buries {card}.")
        if is_real(position, DRAW):
            return N_("It buries {card} in the waste.")
        return N_("It draws past {card}, which will not come up in the next pass.")


def cause_of(frame: Frame, move: Move, better: Sequence[Move]) -> Cause:
    """Find what a move spoils of a better line, among the cards that the player had seen."""
    unseen = unseen_serials(frame)
    found = (cause for card, cause in _conflicts(frame, move, better) if card.serial not in unseen)
    return next(found, Cause())


def hidden_cause(frame: Frame, move: Move, better: Sequence[Move]) -> tuple[Card, Cause] | None:
    """Find the unseen card that tells the two apart, and what the move spoils, if that is plain.

    It is the card that the move stands in the way of, or else the first that the line uses.
    """
    unseen, position = unseen_serials(frame), frame.position
    first = next(_conflicts(frame, move, better), None)
    if first and first[0].serial in unseen:
        return first
    for later in better:
        if later != DRAW and (card := moved_card(position, later)).serial in unseen:
            return card, cause_of(frame, move, better)
        position = apply(position, later)
    return None


def unseen_serials(frame: Frame) -> set[int]:
    """Collect the serials of the cards that the player has not seen."""
    position = frame.position
    piles = [column[:down] for column, down in zip(position.columns, position.hidden, strict=True)]
    piles.append(() if frame.stock_seen else position.stock)
    return {card.serial for pile in piles for card in pile}


def within_reach(position: Position) -> set[int]:
    """Collect the serials of the cards that drawing alone brings to the top of the waste."""
    tops: set[int] = set()
    met: set[int] = set()
    while position.rules.has_waste and len(position.waste) not in met:
        met.add(len(position.waste))
        tops.update(card.serial for card in position.waste[-1:])
        if draw_refusal(position):
            break
        position = apply(position, DRAW)
    return tops


def _conflicts(frame: Frame, move: Move, better: Sequence[Move]) -> Iterator[tuple[Card, Cause]]:
    """Yield the line's cards that the move is in the way of, until the line makes it too."""
    start = position = frame.position
    after = apply(start, move)
    moved = None if move == DRAW else moved_card(start, move).serial
    out_of_reach = within_reach(start) - within_reach(after) - {moved}
    for later in better:
        if later == DRAW:
            if move == DRAW and is_real(position, later):
                return
        elif (card := moved_card(position, later)).serial == moved:
            if later.target == move.target:
                return
        else:
            kind = _hindrance(start, move, position, later)
            if card.serial in out_of_reach:
                kind = "drew" if move == DRAW else "stock"
            if kind:
                place = _place(position, later)
                yield card, Cause(kind, card.label, place, turns_a_card(position, later))
        position = apply(position, later)


def _hindrance(start: Position, move: Move, position: Position, later: Move) -> Kind | None:
    """Say how a move at the start is in the way of one that the line makes from a position."""
    card, base = moved_card(position, later), _top(position, later.target)
    if _buries(start, move, card, must_be_alone=goes_up(later)):
        return "drew" if move == DRAW else "buried"
    if move == DRAW or goes_up(later):
        return None
    if goes_up(move):
        return "up" if base == moved_card(start, move).serial else None
    if base != _top(start, move.target):
        return None
    if base is not None:
        return "place"
    return "gap" if position.columns.count(()) == 1 else None


def _buries(start: Position, move: Move, card: Card, *, must_be_alone: bool) -> bool:
    """Whether a card that could be picked up is held down by the move."""
    name, size = start.find(card.serial)
    after = apply(start, move)
    if lift_refusal(start, name, size) or len(after.pile(name)) <= len(start.pile(name)):
        return False
    if start.rules.pile[name].fan != "down":
        return False
    return (must_be_alone and size == 1) or bool(lift_refusal(after, *after.find(card.serial)))


def _top(position: Position, name: str) -> int | None:
    return next((card.serial for card in position.pile(name)[-1:]), None)


def _place(position: Position, move: Move) -> str:
    if goes_up(move):
        return UP
    return next((card.label for card in position.pile(move.target)[-1:]), GAP)
