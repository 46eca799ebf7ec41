"""Looks for a short win, one card move a layer, keeping the positions that promise most.

A beam that never lacked room has tried all that could be shorter, and so is a proof.
"""

from ctypes import Array, Structure, c_double, c_int16, c_int32, c_int64
from typing import NamedTuple, TypeAlias

from kabal.solver.jit import Numbers, copy, count_bits, entry, kernel, scramble, wide
from kabal.solver.klondike.cardsets import next_up, pairs_touched, safe_ranks
from kabal.solver.klondike.counting import draws_for, draws_to_turn, is_in_step, ties_after
from kabal.solver.klondike.distance import Yardstick, in_place_on, least_moves, measure_stock
from kabal.solver.klondike.guessing import MOVE, Weights, guess
from kabal.solver.klondike.moves import Moves, legal, take_first
from kabal.solver.klondike.relaxation import Memo, may_be_won
from kabal.solver.klondike.state import (
    COLUMN_MASK,
    Layout,
    Table,
    after,
    read,
    size_in_place,
    turnovers,
    waste_size,
    waste_top,
    without_cursor,
)

NO_STEP = 0
"""Steps and offers are numbered from 1."""
_RATINGS_PER_MOVE = 16
_RATINGS = 256 * _RATINGS_PER_MOVE
_KINDS = 1 << 14
_HIGH_CARDS_SHARE = 0.3
_SPARE_LAYERS = 8
"""A shorter win may have more card moves than the known one, and fewer draws."""


class Step(Structure):
    """A position, and how it was reached."""

    _fields_ = (
        ("key", c_int64),
        ("ties", c_int64),
        ("parent", c_int32),
        ("move", c_int16),
        # Draws and swaps count too.
        ("moves_made", c_int16),
    )


class Beam(Structure):
    """How far a run has come."""

    _fields_ = (
        # How many times its even share of the room that is left a layer may take.
        ("greed", c_int64),
        ("kept", c_int64),
        ("expanded", c_int64),
        ("offered", c_int64),
        ("lacked_room", c_int64),
        # How many moves of the known win have been followed, and to which step.
        ("depth", c_int64),
        ("guided", c_int64),
        ("to_beat", c_int64),
        # The best win: after this step and move, these cards go up from the lowest.
        ("last_step", c_int64),
        ("last_move", c_int64),
        ("last_cards", c_int64),
        ("first_offer", c_int32 * _RATINGS),
        # Lest a dead end that looks good take all the room, a position pays a toll for being like
        # those expanded: in its dealt cards, and in its loose high ones. It grows about as the
        # square root of their number.
        ("first_toll", c_double),
        ("dealt_tolls", c_double * _KINDS),
        ("high_tolls", c_double * _KINDS),
    )


Steps: TypeAlias = Array[Step]
Indices: TypeAlias = Array[c_int32]


class Room(NamedTuple):
    """A run's memory."""

    steps: Steps
    seen: Indices
    """An open hash table of the steps."""
    offers: Steps
    """The next layer's candidates, in one list for each rating."""
    next_offer: Indices


@entry
def sweep(
    layout: Layout,
    yardstick: Yardstick,
    weights: Weights,
    memo: Memo,
    beam: Beam,
    steps: Steps,
    seen: Indices,
    offers: Steps,
    next_offer: Indices,
    guide: Numbers,
    limit: int,
) -> None:
    """Go on until `limit` steps are expanded, or all that were kept."""
    room = Room(steps, seen, offers, next_offer)
    while beam.expanded < min(limit, beam.kept):
        beam.expanded += 1
        _expand(layout, yardstick, weights, beam, room)
        if beam.expanded == beam.kept:
            layers = len(guide) - beam.depth + _SPARE_LAYERS + beam.greed
            width = (len(steps) - 1 - beam.kept) * beam.greed // layers
            _keep_the_best(layout, memo, beam, room, beam.kept + width)
            _follow(layout, beam, room, guide)


@kernel
def _worth_trying(layout: Layout, key: int, table: Table) -> Moves:
    """Return the moves that the rules proven for shortest wins leave."""
    upward, across = legal(layout, key, table)
    safe = safe_ranks(table.up) & (table.up | next_up(table.up))
    bare = (table.locked | table.loose) & ~(pairs_touched(table.loose) << 4)
    forced = upward & safe & (bare | waste_top(layout, key) if layout.draw == 1 else bare)
    if forced:
        return Moves(forced & -forced, 0)
    return Moves(upward, across & ~(safe | table.locked & layout.bottom_kings))


@kernel
def _play(layout: Layout, steps: Steps, parent: int, table: Table, move: int, step: Step) -> None:
    key = steps[parent].key
    step.key, step.parent, step.move = after(layout, key, table, move), parent, move
    step.ties, swaps = ties_after(table, steps[parent].ties, move)
    step.moves_made = steps[parent].moves_made + draws_for(layout, key, step.key) + swaps + 1


@kernel
def _table_after(layout: Layout, table: Table, move: int, following: int) -> Table:
    """Do as `read` does for the key that follows, in a fraction of the time."""
    card, locked = 1 << (move >> 1), table.locked
    if locked & card:
        column = layout.home[move >> 1]
        locked ^= card | layout.last[column][size_in_place(layout, following, column)]
    risen = card & -(move & 1)
    loose, up = (table.loose | card) ^ risen, table.up & ~card | risen
    gaps = layout.column_count - count_bits(locked | loose & layout.kings)
    return Table(locked, loose, up, table.stock & ~card, gaps)


@kernel
def _expand(layout: Layout, yardstick: Yardstick, weights: Weights, beam: Beam, room: Room) -> None:
    key = room.steps[beam.expanded].key
    before = read(layout, key)
    moves = _worth_trying(layout, key, before)
    measure_stock(layout, yardstick, key)
    _raise_tolls(beam, key, before)
    while moves.upward | moves.across:
        if beam.offered + 1 == len(room.offers):
            beam.lacked_room = 1
            return
        move, moves = take_first(moves)
        offer = room.offers[beam.offered + 1]
        _play(layout, room.steps, beam.expanded, before, move, offer)
        table = _table_after(layout, before, move, offer.key)
        least = least_moves(layout, yardstick, offer.key, table)
        if offer.moves_made + least >= beam.to_beat:
            continue
        if table.stock or in_place_on(layout, table) != table.locked:
            to_come = guess(layout, yardstick, weights, offer.key, table, offer.ties, least)
            to_come += _toll(beam, offer.key, table)
            _offer(beam, room, (MOVE * offer.moves_made + to_come) * _RATINGS_PER_MOVE // MOVE)
        else:
            beam.to_beat, beam.last_cards = offer.moves_made + least, layout.pack & ~table.up
            beam.last_step, beam.last_move = beam.expanded, move


@kernel
def _kinds(key: int, table: Table) -> tuple[int, int]:
    return scramble(key & COLUMN_MASK) & _KINDS - 1, scramble(table.loose >> 32) & _KINDS - 1


@kernel
def _raise_tolls(beam: Beam, key: int, table: Table) -> None:
    dealt, high = _kinds(key, table)
    first = beam.first_toll
    beam.dealt_tolls[dealt] += first * first / (first + 2 * beam.dealt_tolls[dealt])
    beam.high_tolls[high] += first * first / (first + 2 * beam.high_tolls[high])


@kernel
def _toll(beam: Beam, key: int, table: Table) -> int:
    dealt, high = _kinds(key, table)
    return int(MOVE * (beam.dealt_tolls[dealt] + _HIGH_CARDS_SHARE * beam.high_tolls[high]))


@kernel
def _offer(beam: Beam, room: Room, rating: int) -> None:
    rating = max(0, min(rating, _RATINGS - 1))
    beam.offered += 1
    room.next_offer[beam.offered] = beam.first_offer[rating]
    beam.first_offer[rating] = beam.offered


@kernel
def _keep_the_best(layout: Layout, memo: Memo, beam: Beam, room: Room, most: int) -> None:
    stock = read(layout, layout.start).stock
    for rating in range(_RATINGS):
        offer, beam.first_offer[rating] = beam.first_offer[rating], NO_STEP
        while offer != NO_STEP and beam.kept < most:
            if may_be_won(layout, memo, room.offers[offer].key, stock):
                _keep(layout, beam, room, room.offers[offer])
            offer = room.next_offer[offer]
        beam.lacked_room |= offer != NO_STEP
    beam.offered = 0


@kernel
def _follow(layout: Layout, beam: Beam, room: Room, guide: Numbers) -> None:
    """Keep the known win's next step, however it is rated: all the others may be dead ends."""
    while beam.depth < len(guide) and beam.kept + 1 < len(room.steps):
        table = read(layout, room.steps[beam.guided].key)
        _play(layout, room.steps, beam.guided, table, guide[beam.depth], room.offers[0])
        beam.guided = _keep(layout, beam, room, room.offers[0])
        beam.depth += 1
        if beam.guided > beam.expanded:
            return


@kernel
def _keep(layout: Layout, beam: Beam, room: Room, step: Step) -> int:
    """Return the number of a kept step that is at least as good, which may be this one."""
    mask, cards = len(room.seen) - 1, without_cursor(step.key)
    slot = scramble(cards) & mask
    while room.seen[slot] != NO_STEP:
        other = room.steps[room.seen[slot]]
        if without_cursor(other.key) == cards and _can_catch_up(layout, other, step):
            return wide(room.seen[slot])
        slot = slot + 1 & mask
    beam.kept += 1
    room.seen[slot] = beam.kept
    copy(step, room.steps[beam.kept])
    return wide(beam.kept)


@kernel
def _can_catch_up(layout: Layout, step: Step, other: Step) -> bool:
    """Whether the moves that a step has saved pay for the draws and swaps that it is behind."""
    behind = waste_size(other.key) - waste_size(step.key)
    if behind < 0 or not is_in_step(layout, behind) or turnovers(step.key) > turnovers(other.key):
        return False
    saved: int = other.moves_made - step.moves_made
    return draws_to_turn(layout, behind) + count_bits(step.ties & ~other.ties) <= saved
