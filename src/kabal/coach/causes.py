"""What a move spoils, in cards: the first move of a better line that it stands in the way of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from kabal.coach.clearing_causes import clashes
from kabal.coach.explaining.steps import steps_of, top_of
from kabal.coach.lines import is_real, up_to_news
from kabal.coach.sight import unseen_serials
from kabal.engine.cards import Card
from kabal.engine.errors import N_
from kabal.engine.legality import draw_refusal, legal_moves, lift_refusal
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, WASTE, Move
from kabal.engine.position import Position
from kabal.play.assist import goes_up, is_safe, moved_card, turns_a_card
from kabal.play.game import Frame

Kind = Literal[
    "buried", "place", "gap", "up", "stock", "drew", "astray", "missed",
    "cell", "partner", "stranded", "link",
]  # fmt: skip
"""Stored with players' lessons, so a kind keeps its spelling."""

KIND_NAMES: dict[Kind, str] = {
    "buried": N_("Burying a card that is needed"),
    "place": N_("Using up a place that another card needs"),
    "gap": N_("Filling an empty column too soon"),
    "up": N_("Sending a card to a foundation too soon"),
    "stock": N_("Shifting the order of the stock"),
    "drew": N_("Drawing too soon"),
    "astray": N_("Putting a card in the wrong place"),
    "cell": N_("Filling a free cell too soon"),
    "partner": N_("Using up a partner that another card needs"),
    "stranded": N_("Leaving a card with no partner"),
    "link": N_("Playing a card that a later run needs"),
    "missed": N_("Overlooking a better move"),
}

UP, GAP, CELL = "up", "gap", "cell"


@dataclass(frozen=True, slots=True)
class Cause:
    """A move keeps the card `needed` from its `place`. Cards are spelled as they are printed.

    With no card needed, the place is only one that the move gives up and the better line keeps.
    """

    kind: Kind = "missed"
    needed: str = ""
    place: str = ""
    """A card to lie on or pair with, `UP` for a foundation, an empty column's `GAP`, or `CELL`."""
    turns: bool = False
    """Whether moving the card there turns a hidden one."""


_Conflict = tuple[list[Card], Cause]


def cause_of(frame: Frame, move: Move, better: Sequence[Move]) -> Cause:
    """Find what a move spoils of a better line, among the cards that the player had seen."""
    unseen = unseen_serials(frame)
    for cards, cause in _conflicts(frame, move, better):
        if unseen.isdisjoint(card.serial for card in cards):
            return cause
    return _given_up(frame, move, better)


def hidden_cause(frame: Frame, move: Move, win: Sequence[Move]) -> tuple[Card, Cause] | None:
    """Find an unseen card that a win is played with, and what the move spoils of that win.

    It is the first card that the move stands in the way of, or else the first that the win moves.
    """
    unseen = unseen_serials(frame)
    cards, cause = next(_conflicts(frame, move, win), ([], Cause()))
    for step in steps_of(frame, win):
        # A card that is drawn to be played on never moves.
        cards += filter(None, [step.base if step.goes_on_waste else None, *step.taken])
    cause = replace(cause, turns=False)
    return next(((card, cause) for card in cards if card.serial in unseen), None)


def _conflicts(frame: Frame, move: Move, better: Sequence[Move]) -> Iterator[_Conflict]:
    """Yield what the move is in the way of, and the cards named."""
    if frame.position.rules.builds_down:
        yield from _building_conflicts(frame.position, move, better)
        return
    for kind, needed, place, turns in clashes(frame, move, better):
        cause = Cause(kind, needed.label, place.label if place else "", turns)
        yield list(filter(None, [needed, place])), cause


def _building_conflicts(start: Position, move: Move, better: Sequence[Move]) -> Iterator[_Conflict]:
    """Follow the line until it makes the move too."""
    position, moved = start, None if move == DRAW else moved_card(start, move).serial
    lost = _lost_in_the_stock(start, move, better)
    for later in better:
        if later == DRAW:
            if move == DRAW and is_real(position, later):
                return
        else:
            card, base = moved_card(position, later), position.pile(later.target)[-1:]
            kind = _hindrance(start, move, position, later)
            if card.serial == lost:
                kind = "drew" if move == DRAW else "stock"
            place = _place(position, later)
            if card.serial == moved:
                kind = "astray" if place != _place(start, move) else None
            if kind:
                cards = [card] if goes_up(later) else [card, *base]
                yield cards, Cause(kind, card.label, place, turns_a_card(position, later))
            if card.serial == moved:
                return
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
    cells = start.rules.cells
    if move.target in cells:
        return "cell" if move.source not in cells and _needs_every_cell(position, later) else None
    if base != _top(start, move.target) or later.target in cells:
        return None
    if base is not None:
        return "place"
    return "gap" if position.columns.count(()) == 1 else None


def _needs_every_cell(position: Position, move: Move) -> bool:
    """Whether a move takes the last free cell, or carries a run that needs all that are free."""
    free = [name for name in position.rules.cells if not position.pile(name)]
    if move.target in free:
        return len(free) == 1
    if move.size == 1 or not free:
        return False
    return move not in legal_moves(position.with_pile(free[0], (moved_card(position, move),)))


def _buries(start: Position, move: Move, card: Card, *, must_be_alone: bool = False) -> bool:
    """Whether a card in a column could be picked up, and is held down by the move."""
    name, size = start.find(card.serial)
    if start.rules.pile[name].fan != "down" or lift_refusal(start, name, size):
        return False
    after = apply(start, move)
    if len(after.pile(name)) <= len(start.pile(name)):
        return False
    return (must_be_alone and size == 1) or bool(lift_refusal(after, *after.find(card.serial)))


def _lost_in_the_stock(start: Position, move: Move, better: Sequence[Move]) -> int | None:
    """Find the first card that the line takes from the waste, and that now will not come up."""
    if move != DRAW and (move.source != WASTE or not start.may_turn_over):
        return None
    position, spoilt = start, apply(start, move)
    for later in better:
        if later.source == WASTE:
            serial = position.waste[-1].serial
            found = _drawn_until(spoilt, serial)
            if not found or found.turnovers > position.turnovers:
                # A draw answers only for the cards that drawing alone would have brought up.
                return serial if move != DRAW or _drawn_until(start, serial) else None
            spoilt = found.with_pile(WASTE, found.waste[:-1])
        position = apply(position, later)
    return None


def _drawn_until(position: Position, serial: int) -> Position | None:
    met: set[int] = set()
    while _top(position, WASTE) != serial:
        if len(position.waste) in met or draw_refusal(position):
            return None
        met.add(len(position.waste))
        position = apply(position, DRAW)
    return position


def _given_up(frame: Frame, move: Move, better: Sequence[Move]) -> Cause:
    """Name the place that the move gives up, if the line has kept it by its first new card."""
    if move == DRAW:
        return Cause("drew")
    if not frame.position.rules.builds_down:
        return Cause()
    if move.target in frame.position.rules.cells:
        is_last = all(frame.after([move]).position.cells) and not all(frame.position.cells)
        return Cause("cell", place=CELL) if is_last else Cause()
    planned = up_to_news(frame, better)
    start, end = frame.position, frame.after(planned).position
    card, place = moved_card(start, move), _place(start, move)
    if place == UP:
        is_kept = end.find(card.serial)[0] == move.source and not is_safe(start, card)
        return Cause("up", place=card.label) if is_kept else Cause()
    if place == GAP:
        is_kept = end.columns.count(()) > apply(start, move).columns.count(())
        return Cause("gap", place=GAP) if is_kept else Cause()
    # If the line uses a twin of the place, it would seem to contradict the words.
    bases = {step.base.label for step in steps_of(frame, planned) if step.base}
    if _top(end, move.target) != _top(start, move.target) or place in bases:
        return Cause()
    is_buried = _buries(start, move, start.pile(move.target)[-1])
    return Cause("buried" if is_buried else "place", place=place)


def _top(position: Position, name: str) -> int | None:
    return card.serial if (card := top_of(position, name)) else None


def _place(position: Position, move: Move) -> str:
    if goes_up(move):
        return UP
    if move.target in position.rules.cells:
        return CELL
    return card.label if (card := top_of(position, move.target)) else GAP
