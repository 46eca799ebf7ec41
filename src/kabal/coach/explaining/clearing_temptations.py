"""What speaks against another pair, or another card on the waste."""

from collections.abc import Sequence

from kabal.coach.explaining.steps import Step, is_same, steps_of
from kabal.coach.explaining.temptations import Temptation
from kabal.coach.partners import stranded_by
from kabal.coach.shapes import is_same_move
from kabal.engine.legality import legal_moves
from kabal.engine.notation import DRAW


def clearing_temptation(line: Sequence[Step]) -> Temptation | None:
    """Find what speaks against another first move than the known line's."""
    frame, start = line[0].frame, line[0].before
    moves = [move for move in legal_moves(start) if move != DRAW]
    others = [
        steps_of(frame, [move])[0]
        for move in moves
        if not is_same_move(start.rules, move, line[0].move)
    ]
    pairs = [other for other in others if other.is_pair and not _is_planned(other, line)]
    found = [
        *(_strands(other) for other in pairs),
        *(_against_a_pair(other, line) for other in pairs),
        *(_against_a_start(other, line) for other in others if other.goes_on_waste),
    ]
    return next(filter(None, found), None)


def _shared(one: Step, other: Step) -> int:
    return sum(is_same(card, each) for card in one.taken for each in other.taken)


def _is_planned(other: Step, line: Sequence[Step]) -> bool:
    return any(_shared(other, step) == 2 for step in line)


def _strands(other: Step) -> Temptation | None:
    card = stranded_by(other.before, other.move)
    return Temptation("strands", other, card) if card else None


def _against_a_pair(other: Step, line: Sequence[Step]) -> Temptation | None:
    rival = next((step for step in line if _shared(other, step)), None)
    if "field" not in other.zones and (line[0].is_draw or (rival and "field" in rival.zones)):
        return Temptation("spare", other)
    if rival is None:
        return None
    if rival is line[0]:
        return Temptation("frees none", other) if rival.freed and not other.freed else None
    # The same pair is also listed from its other card.
    kept_for = [card for card in rival.taken if not is_same(card, other.card)]
    return None if kept_for[1:] else Temptation("kept", other, kept_for[0])


def _against_a_start(other: Step, line: Sequence[Step]) -> Temptation | None:
    first = line[0]
    if other.shows_a_card:
        return None
    goes_on = first.is_draw or any(step.goes_on_waste for step in line[1:2])
    if goes_on and all(move == DRAW for move in legal_moves(other.after)):
        return Temptation("ends", other)
    return Temptation("turns none", other) if first.shows_a_card and not first.is_draw else None
