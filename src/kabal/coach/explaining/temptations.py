"""Finds a move that looks as good as a plan's, and the seen fact that speaks against it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from kabal.coach.explaining.gains import Gain, cards_that_come_up, places_for
from kabal.coach.explaining.steps import Step, is_same, steps_of
from kabal.engine.cards import KING, Card
from kabal.engine.legality import draw_refusal, legal_moves
from kabal.engine.notation import DRAW, WASTE
from kabal.play.assist import is_column_swap, turns_a_card
from kabal.play.game import Frame

Flaw = Literal[
    "needed", "shifts", "mixes", "shorter", "rival", "fills", "blocks", "idle", "covers", "deeper",
    "spends", "strands", "spare", "frees none", "kept", "ends", "turns none",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Temptation:
    """A legal move that the plan does without. `wording.py` has the meaning of each flaw."""

    flaw: Flaw
    step: Step
    other: Card | None = None


def building_temptation(
    steps: Sequence[Step], gain: Gain | None, line: Sequence[Step]
) -> Temptation | None:
    """Find what speaks against another first move. The `steps` begin the known `line`."""
    if steps[0].before.rules.cells:
        # The line is then a whole win, which makes nearly every move sooner or later.
        line = steps
    others = [other for other in _tempting(steps[0].frame) if not _is_planned(other, line)]
    checks = (
        _against_the_plan,
        _against_the_first_move,
        _against_the_gain,
        _instead_of_drawing,
        _instead_of_a_cell,
        _against_the_digging,
    )
    found = (check(other, steps, gain) for check in checks for other in others)
    return next(filter(None, found), None)


def early_turnover(first: Step) -> Temptation | None:
    """Warn of a draw that would spend a pass, where the plan has a card to play first."""
    if first.is_draw or first.before.stock or draw_refusal(first.before):
        return None
    [draw] = steps_of(first.frame, [DRAW])
    return Temptation("spends", draw, first.card) if draw.spends_a_pass else None


def _tempting(frame: Frame) -> Iterator[Step]:
    """Yield the moves that look like progress: those that break up no run, the best first."""
    position = frame.position
    moves = [m for m in legal_moves(position) if m != DRAW and not is_column_swap(position, m)]
    for move in sorted(moves, key=lambda move: not position.pile(move.target)):
        [step] = steps_of(frame, [move])
        is_whole = move.size == position.liftable(move.source)
        if step.zones[0] != "goal" and not step.goes_in_cell and (is_whole or step.goes_up):
            yield step


def _is_planned(other: Step, line: Sequence[Step]) -> bool:
    """Whether the plan makes the move before long, and has no use for its card first."""
    for step in line:
        if is_same(step.base, other.card):
            return not other.goes_up and any(_is_like(other, later) for later in line)
        if _is_like(other, step):
            return True
    return False


def _is_like(one: Step, other: Step) -> bool:
    return not other.is_draw and is_same(one.card, other.card) and one.base == other.base


def _against_the_plan(other: Step, steps: Sequence[Step], _gain: Gain | None) -> Temptation | None:
    for step in steps:
        if not step.card or step.is_draw:
            continue
        lies_on_it = is_same(step.base, other.card) and not step.goes_up
        if other.goes_up and lies_on_it and len(places_for(step.before, step.card)) == 1:
            return Temptation("needed", other, step.card)
    first = steps[0]
    if first.is_draw and first.card and other.move.source == WASTE and first.before.rules.draw > 1:
        is_lost = first.card.serial not in cards_that_come_up(other.after)
        return Temptation("shifts", other, first.card) if is_lost else None
    return None


def _against_the_first_move(
    other: Step, steps: Sequence[Step], _gain: Gain | None
) -> Temptation | None:
    first = steps[0]
    if is_same(other.card, first.card) and _joins(first) and other.base and _mixes(other):
        return Temptation("mixes", other)
    return None


def _against_the_gain(other: Step, steps: Sequence[Step], gain: Gain | None) -> Temptation | None:
    """Find a card that would take the only place of the one that turns a card."""
    step, start = steps[-1], other.before
    if not (gain and gain.kind == "turn" and step.card) or is_same(other.card, step.card):
        return None
    target = step.move.target
    wants_it = other.move.target == target and start.pile(target) == step.before.pile(target)
    is_contested = other.base or start.rules.only_king_in_gap
    # A card that the other move would turn is still unseen, and so no place.
    turned = {
        name for name in other.move[:2] if other.after.face_down(name) < start.face_down(name)
    }
    if not (wants_it and is_contested) or set(places_for(other.after, step.card)) - turned:
        return None
    if not turned:
        return Temptation("rival", other, step.card)
    is_shorter = start.face_down(other.move.source) < start.face_down(step.move.source)
    return Temptation("shorter", other, step.card) if is_shorter else None


def _instead_of_drawing(
    other: Step, steps: Sequence[Step], _gain: Gain | None
) -> Temptation | None:
    """Say why not to move. What was said before the last draw is not said again."""
    first, start = steps[0], other.before
    is_old_news = first.frame.step == str(DRAW) and other.move.source != WASTE
    if not first.is_draw or (is_old_news and start.rules.has_waste) or other.goes_up:
        return None
    empties = other.zones[0] == "field" and not other.after.pile(other.move.source)
    if start.rules.redeal:
        is_idle = empties and not first.card and _no_king_waits(other)
        return Temptation("idle", other) if is_idle else None
    if empties or turns_a_card(start, other.move) or not other.card:
        return None
    if not other.base:
        # A row that is dealt onto the gap uses it up just as well.
        return None if start.rules.deals_onto_gaps else Temptation("fills", other)
    return Temptation("blocks", other) if _mixes(other) else None


def _instead_of_a_cell(other: Step, steps: Sequence[Step], _gain: Gain | None) -> Temptation | None:
    """Say why a card waits in a cell, though a column would take it."""
    first = steps[0]
    if not (first.goes_in_cell and is_same(other.card, first.card)) or other.goes_up:
        return None
    if not other.base:
        return Temptation("fills", other)
    is_wanted = any(is_same(other.base, card) for step in steps for card in (step.card, step.base))
    return Temptation("covers", other) if is_wanted else None


def _against_the_digging(
    other: Step, _steps: Sequence[Step], gain: Gain | None
) -> Temptation | None:
    if not (gain and gain.kind == "dig" and gain.card):
        return None
    is_on_it = other.move.target == other.before.find(gain.card.serial)[0]
    return Temptation("deeper", other, gain.card) if is_on_it else None


def _joins(step: Step) -> bool:
    return bool(step.card and step.base and step.before.rules.run.allows(step.card, step.base))


def _mixes(step: Step) -> bool:
    return not step.goes_up and not _joins(step)


def _no_king_waits(other: Step) -> bool:
    """Whether a gap would take only a king, and the player has seen none that wants it."""
    position = other.before
    waiting = [*position.waste, *(position.stock if other.frame.stock_seen else ())]
    for cards, hidden in zip(position.columns, position.hidden, strict=True):
        waiting += cards[max(hidden, 1) :]
    return position.rules.only_king_in_gap and all(card.rank != KING for card in waiting)
