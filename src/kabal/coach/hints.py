"""A move as the table shows it, with one true sentence of why. Only seen cards are named."""

from dataclasses import dataclass
from itertools import accumulate

from kabal.engine.cards import Card
from kabal.engine.errors import N_
from kabal.engine.legality import lift_refusal, takes
from kabal.engine.moves import apply
from kabal.engine.notation import COLUMN, DRAW, FOUNDATION, STOCK, WASTE, Move
from kabal.engine.position import Position
from kabal.play.assist import goes_up, is_safe, moved_card, turns_a_card
from kabal.play.game import Frame


@dataclass(frozen=True, slots=True)
class Arrow:
    """A move from a card to a pile. A draw has the stock as its source, and neither of those."""

    move: str
    source: str
    card: int | None
    target: str | None

    @staticmethod
    def of(position: Position, move: Move) -> "Arrow":
        """Describe a legal move."""
        if move == DRAW:
            return Arrow(str(move), STOCK, None, None)
        return Arrow(str(move), move.source, moved_card(position, move).serial, move.target)


@dataclass(frozen=True, slots=True)
class Reason:
    """An English sentence to translate, and the card that it may name."""

    template: str
    card: str = ""


def reason_for(frame: Frame, plan: list[Move]) -> Reason:
    """Say why the first move of a fair plan is made."""
    positions = list(accumulate(plan, apply, initial=frame.position))
    if plan[0] == DRAW:
        return _reason_to_draw(frame, positions, plan)
    return (
        _gain_at_once(positions[0], plan[0], positions[1])
        or _later_use(positions, plan)
        or _small_gain(positions[0], plan[0])
        or _aim(positions)
    )


def _reason_to_draw(frame: Frame, positions: list[Position], plan: list[Move]) -> Reason:
    rules = frame.position.rules
    if not rules.has_waste:
        return Reason(N_("Deal a new row: nothing better is in sight."))
    if not rules.redeal:
        return Reason(N_("Draw a card: nothing better is in sight."))
    if not frame.stock_seen:
        return Reason(N_("Look through the stock first. It costs nothing."))
    draws = next((index for index, move in enumerate(plan) if move != DRAW), 0)
    if plan[draws].source != WASTE:
        return _aim(positions)
    wanted = positions[draws].waste[-1]
    if any(position.waste[-1:] == (wanted,) for position in positions[:draws]):
        return Reason(N_("Draw past the first {card} until the next comes up."), wanted.label)
    return Reason(N_("Draw until {card} comes up."), wanted.label)


def _gain_at_once(before: Position, move: Move, after: Position) -> Reason | None:
    if before.rules.whole_runs_leave and after.foundations != before.foundations:
        return Reason(N_("Completes a run from king to ace."))
    if turns_a_card(before, move):
        if len(before.pile(move.source)) > sorted(map(len, before.columns))[-2]:
            return Reason(N_("Turns a hidden card in the longest column."))
        return Reason(N_("Turns a hidden card."))
    if goes_up(move) and is_safe(before, moved_card(before, move)):
        return Reason(N_("No column needs this card any more."))
    if after.columns.count(()) > before.columns.count(()):
        return Reason(N_("Empties a column."))
    return None


def _later_use(positions: list[Position], plan: list[Move]) -> Reason | None:
    """Find the first later move that this one makes possible."""
    before, after, first = positions[0], positions[1], plan[0]
    for position, move in zip(positions[1:], plan[1:], strict=False):
        if move == DRAW:
            continue
        card = moved_card(position, move)
        pile, size = before.find(card.serial)
        if pile[0] == FOUNDATION:
            continue
        base = _top(position, move.target)
        is_new_place = base == _top(after, move.target) != _top(before, move.target)
        if is_new_place and not _has_a_place(before, card):
            return Reason(N_("Makes a place for {card}."), card.label)
        was_held = goes_up(move) or lift_refusal(before, pile, size) is not None
        if was_held and card.serial == _top(after, first.source):
            return Reason(N_("Frees {card}."), card.label)
    return None


def _top(position: Position, name: str) -> int | None:
    """Return the serial of a pile's top card."""
    cards = position.pile(name)
    return cards[-1].serial if cards else None


def _has_a_place(position: Position, card: Card) -> bool:
    names = (name for name, _ in position.piles() if name[0] in {COLUMN, FOUNDATION})
    return any(takes(position, name, card) for name in names)


def _small_gain(position: Position, move: Move) -> Reason | None:
    if goes_up(move):
        return Reason(N_("Builds up a foundation."))
    if move.source == WASTE:
        return Reason(N_("Brings a card from the waste into play."))
    card, joined = moved_card(position, move), position.rules.run.allows
    source, target = position.pile(move.source)[: -move.size], position.pile(move.target)
    was_joined = bool(source) and joined(card, source[-1])
    if move.source[0] == COLUMN and target and joined(card, target[-1]) and not was_joined:
        return Reason(N_("Joins two runs into one."))
    return None


def _aim(positions: list[Position]) -> Reason:
    if positions[-1].is_won:
        return Reason(N_("A step on the way to winning."))
    if positions[-1].hidden != positions[0].hidden:
        return Reason(N_("A step towards turning a hidden card."))
    return Reason(N_("Arranges the columns before you draw."))
