"""Finds how far a line must be followed before it has gained something, and what."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Literal

from kabal.coach.explaining.steps import Step, is_same, top_of
from kabal.coach.sight import unseen_cards
from kabal.engine.cards import ACE, Card
from kabal.engine.legality import draw_refusal, legal_moves, lift_refusal, takes
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, WASTE, pile_index
from kabal.engine.piles import Build
from kabal.engine.position import Position
from kabal.play.assist import is_safe, turns_a_card

MOST_STEPS = 5

Kind = Literal[
    "win", "run", "turn", "gap", "dig",
    "ace", "safe", "all safe", "join",
    "place", "follow", "free", "shift", "fill", "uncover", "rescue", "enter", "up", "cell", "room",
    "look", "wait", "draw", "leave", "deal",
    "reveal", "open", "loosen", "alone", "clear", "thin", "single", "stuck", "hold",
]  # fmt: skip
_PREPARING = {"place", "follow", "free", "shift", "uncover", "enter", "up", "cell", "room"}


@dataclass(frozen=True, slots=True)
class Gain:
    """What the last of some steps brings about. `wording.py` has the meaning of each kind."""

    kind: Kind
    card: Card | None = None
    other: Card | None = None
    count: int = 0


Stretch = tuple[tuple[Step, ...], Gain | None, Gain | None]
"""A line's first few steps, their gain, and the larger gain that they may prepare."""


def building_stretch(known: Sequence[Step]) -> Stretch:
    """Find the first stretch in a game where cards are built on each other."""
    first = known[0]
    if first.is_draw and not first.card:
        return (first,), _reason_to_draw(first), None
    window = known[:MOST_STEPS]
    if first.goes_up and first.before.rules.cells:
        # With cells a gain is nearly always near, and it would not be these cards' doing.
        window = list(takewhile(lambda step: step.goes_up, window))
    ends = range(1, len(window) + 1)
    if near := [(end, gain) for end in ends if (gain := _large(known, end))]:
        # A column is often emptied for the sake of what follows.
        end, gain = next((each for each in near if each[1].kind != "gap"), near[-1])
        return tuple(known[:end]), gain, None
    end = _end_of_chain(window)
    small = _small(known[:end], known[end:])
    prepares = small is None or small.kind in _PREPARING
    return tuple(known[:end]), small, _aim(known, end) if prepares else None


def places_for(position: Position, card: Card) -> list[str]:
    """List the piles that would take a card. A cell is only somewhere to wait."""
    names = (pile.name for pile in position.rules.targets)
    return [n for n in names if n not in position.rules.cells and takes(position, n, card)]


def cards_that_come_up(position: Position) -> set[int]:
    """Give the serials of the cards that drawing alone can bring to the top of the waste."""
    serials: set[int] = set()
    sizes: set[int] = set()
    while not draw_refusal(position):
        position = apply(position, DRAW)
        if len(position.waste) in sizes:
            break
        sizes.add(len(position.waste))
        serials.update(card.serial for card in position.waste[-1:])
    return serials


def as_far_as_known(line: Sequence[Step]) -> Sequence[Step]:
    """What follows a new card would give that card away."""
    return line[: next((end for end, step in enumerate(line, 1) if step.shows_a_card), len(line))]


def _large(known: Sequence[Step], end: int) -> Gain | None:
    """Find a gain that needs no other to explain it, in the last of so many steps."""
    step = known[end - 1]
    before, after = step.before, step.after
    if step.is_draw:
        return None
    if after.is_won:
        return Gain("win")
    if before.rules.whole_runs_leave and after.foundations != before.foundations:
        return Gain("run", after.foundations[before.foundations.index(())][-1])
    if turns_a_card(before, step.move):
        return Gain("turn", step.card)
    if before.rules.cells and _digs_out(step, known[end:]):
        return Gain("dig", step.uncovered)
    if after.columns.count(()) <= max(before.columns.count(()), known[0].before.columns.count(())):
        return None
    user = next((use for use in known[end:] if use.zones[1] == "field" and not use.base), None)
    # A line that stops at the gap, as a puzzle's does, has no other purpose.
    if before.rules.only_king_in_gap and (known[end:] or step.shows_a_card):
        return Gain("gap", step.card, user.card) if user else None
    return Gain("gap", step.card) if user or not known[-1].after.is_won else None


def _digs_out(step: Step, later: Sequence[Step]) -> bool:
    """Whether a card is moved aside for one that then goes straight up."""
    ups = takewhile(lambda use: use.goes_up, later)
    return not step.goes_up and any(is_same(use.card, step.uncovered) for use in ups)


def _aim(known: Sequence[Step], length: int) -> Gain | None:
    """Find the next large gain that builds on the first steps."""
    touched = {known[length - 1].move.source, known[length - 1].move.target}
    for end, step in enumerate(known[length:], length + 1):
        piles = {step.move.source, step.move.target}
        if step.is_draw:
            # Taking a card shifts the others only if several are drawn at a time.
            touched -= {WASTE} if step.before.rules.draw == 1 else set()
        elif piles & touched:
            touched |= piles
            if gain := _large(known, end):
                return gain
    return Gain("win") if known[-1].after.is_won else None


def _end_of_chain(steps: Sequence[Step]) -> int:
    """Count the steps that build on the first, up to the last that is a gain in itself."""
    ends: list[int] = []
    touched: set[str] = set()
    for end, step in enumerate(steps, 1):
        if step.is_draw:
            if not step.card:
                break
            touched.discard(WASTE)
            continue
        piles = {step.move.source, step.move.target}
        goes_up_too = step.goes_up and end > 1 and steps[end - 2].goes_up
        if ends and not (piles & touched or goes_up_too):
            break
        ends.append(end)
        touched |= piles
    runs_count = steps[0].before.rules.whole_runs_leave
    gaining = [end for end in ends if steps[end - 1].goes_up or (runs_count and _join(steps[:end]))]
    return (gaining or ends or [1])[-1]


def _small(steps: Sequence[Step], later: Sequence[Step]) -> Gain | None:
    step = steps[-1]
    if step.is_draw or not step.card:
        return None
    ups = [each for each in steps if each.goes_up]
    if step.goes_up and all(up.card and is_safe(up.before, up.card) for up in ups):
        if ups[1:]:
            return Gain("all safe")
        return Gain("ace" if step.card.rank == ACE else "safe", step.card)
    join = _join(steps)
    if join and step.before.rules.whole_runs_leave:
        return join
    return _later_use(step, later) or join or _plain_effect(steps, later)


def _join(steps: Sequence[Step]) -> Gain | None:
    """Find a run that is longer than any which its cards were in before these steps."""
    step = steps[-1]
    if step.zones != ("field", "field"):
        return None
    start, column = steps[0].before, pile_index(step.move.target)
    run = step.after.columns[column][-step.after.run_length(column) :]
    if len(run) <= step.before.run_length(pile_index(step.move.source)):
        return None
    serials = {card.serial for card in run}
    for index, cards in enumerate(start.columns):
        was = cards[len(cards) - start.run_length(index) :]
        if len(was) >= len(run) and any(card.serial in serials for card in was):
            return None
    return Gain("join", run[0], run[-1])


def _later_use(step: Step, later: Sequence[Step]) -> Gain | None:
    """Find the first later step that this one makes possible."""
    before, (source, target, _) = step.before, step.move
    for use in later:
        if use.is_draw or not use.card:
            continue
        pile, size = before.find(use.card.serial)
        is_in_play = before.rules.pile[pile].place.zone != "goal"
        is_new_place = (
            use.move.target in {source, target}
            and is_same(use.base, top_of(step.after, use.move.target))
            and not takes(before, use.move.target, use.card)
        )
        is_needed = step.zones[0] == "goal" or not places_for(before, use.card)
        if is_new_place and is_in_play and is_needed:
            return Gain("follow" if use.goes_up and step.goes_up else "place", use.card)
        was_held = use.goes_up or lift_refusal(before, pile, size) is not None
        if was_held and is_same(use.card, step.uncovered):
            return Gain("free", use.card)
    awaited = next((use.card for use in later if use.is_draw), None)
    if awaited and source == WASTE and before.rules.draw > 1:
        comes_up = cards_that_come_up(step.after) - cards_that_come_up(before)
        return Gain("shift", awaited) if awaited.serial in comes_up else None
    return None


def _plain_effect(steps: Sequence[Step], later: Sequence[Step]) -> Gain | None:
    step, rules = steps[-1], steps[-1].before.rules
    stays = all(use.move.source != step.move.target for use in later)
    if later and later[-1].is_draw and stays and not step.base and draw_refusal(step.before):
        return Gain("fill")
    if step.goes_up and steps[1:] and steps[-2].goes_up:
        return Gain("up")
    if step.move.source == WASTE:
        is_last_chance = not step.before.may_turn_over and step.before.stock
        return Gain("rescue" if is_last_chance and rules.draw else "enter", step.card)
    if step.move.source in rules.cells:
        return Gain("room", later[0].card) if _makes_room(step, later) else Gain("cell")
    if step.zones[0] != "field":
        return None
    if step.uncovered:
        return Gain("uncover", step.uncovered)
    return Gain("up") if step.goes_up else Gain("gap", step.card)


def _makes_room(step: Step, later: Sequence[Step]) -> bool:
    """Whether the next step moves a run that was too long to move before this one."""
    if not later or later[0].move.size < 2 or step.move.target in later[0].move[:2]:
        return False
    return later[0].move not in legal_moves(step.before)


def _reason_to_draw(step: Step) -> Gain:
    """The card is the waste's. The other is one that waits for a place."""
    position = step.before
    if not position.rules.has_waste:
        return Gain("deal")
    top = top_of(position, WASTE)
    fits = top is not None and bool(places_for(position, top))
    if not position.rules.redeal:
        return Gain("leave" if fits else "draw", top)
    waiting = _waiting_for_a_place(position, unseen_cards(step.frame))
    if top and fits and top.serial in cards_that_come_up(position):
        return Gain("wait", top, waiting)
    return Gain("look", None if fits else top, waiting)


def _waiting_for_a_place(position: Position, unseen: list[Card]) -> Card | None:
    """Find the card that lies on the most hidden ones, of those that an unseen card would take."""
    if position.rules.build is not Build.OTHER_COLOUR:
        return None
    columns = zip(position.columns, position.hidden, strict=True)
    for cards, hidden in sorted(columns, key=lambda column: -column[1]):
        if not hidden or places_for(position, cards[hidden]):
            continue
        takes_it = partial(position.rules.build.allows, cards[hidden])
        # It would be odd to watch for the very card that has just proved useless.
        if any(map(takes_it, unseen)) and not any(map(takes_it, position.waste[-1:])):
            return cards[hidden]
    return None
