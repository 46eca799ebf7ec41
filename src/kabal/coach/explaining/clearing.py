"""The gains in games whose cards are cleared from where they lie: in pairs, or onto the waste."""

from collections.abc import Sequence
from itertools import takewhile

from kabal.coach.explaining.gains import MOST_STEPS, Gain, Stretch
from kabal.coach.explaining.steps import Step, top_of, turned_up
from kabal.engine.legality import legal_moves
from kabal.engine.notation import DRAW, STOCK, WASTE
from kabal.engine.position import Position
from kabal.play.assist import moved_card

# Pairs do not build on each other, and more arrows would be a tangle.
_MOST_REMOVALS = 3


def clearing_stretch(known: Sequence[Step]) -> Stretch:
    """Go as far as the first card that comes free, but not past a draw."""
    first = known[0]
    if first.is_draw and not first.card:
        return (first,), _reason_to_draw(first.before), None
    draws = int(first.is_draw)
    row = list(takewhile(lambda step: not step.is_draw, known[draws:]))
    if not row:
        return (first,), None, None
    most = MOST_STEPS - draws if row[0].goes_on_waste else _removals_in_sight(row)
    for count, step in enumerate(row[:most], 1):
        if gain := _large(step):
            return tuple(known[: draws + count]), gain, None
    aim = Gain("win") if known[-1].after.is_won else None
    count = min(len(row), most) if row[0].goes_on_waste else 1
    if row[0].goes_on_waste and row[count:]:
        return tuple(known[: draws + count]), Gain("follow", row[count].card), aim
    return tuple(known[: draws + count]), _small(row[count - 1]), aim


def _removals_in_sight(row: Sequence[Step]) -> int:
    """Count the steps whose cards can all be pointed at before the first of them."""
    start = row[0].before
    tops = {card for _, cards in start.piles() for card in cards[-1:]}
    return sum(1 for _ in takewhile(lambda step: tops.issuperset(step.taken), row[:_MOST_REMOVALS]))


def _large(step: Step) -> Gain | None:
    if step.after.is_won:
        return Gain("win")
    if turned := sum(step.before.hidden) - sum(step.after.hidden):
        return Gain("reveal", count=turned)
    freed = [top_of(step.after, name) for name in step.freed]
    if not freed:
        return None
    return Gain("open", freed[0], freed[1] if freed[1:] else None, len(freed))


def _small(step: Step) -> Gain:
    after, piles = step.after, step.move[:2]
    if step.goes_up:
        return Gain("alone", step.card)
    for pile in after.rules.covered:
        covers = [name for name in pile.covered_by if after.pile(name)]
        is_loosened = len(covers) == 1 and any(name in pile.covered_by for name in piles)
        if is_loosened and after.pile(pile.name) and not after.face_down(covers[0]):
            below = None if after.face_down(pile.name) else top_of(after, pile.name)
            return Gain("loosen", top_of(after, covers[0]), below)
    if "field" in step.zones:
        return Gain("clear", count=sum(map(len, after.columns)))
    return Gain("uncover", top_of(after, WASTE)) if WASTE in piles and after.waste else Gain("thin")


def _reason_to_draw(position: Position) -> Gain:
    """The card is the one that the last draw brought, or else one that could be played."""
    moves = [move for move in legal_moves(position) if move != DRAW]
    if position.liftable(STOCK):
        is_free = all(STOCK not in move[:2] for move in moves)
        return Gain("single" if is_free else "hold", turned_up(position))
    if moves:
        return Gain("hold", moved_card(position, moves[0]))
    return Gain("stuck", turned_up(position))
