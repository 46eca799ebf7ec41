"""Picks the ways to turn a card that are worth playing out, where passes have no limit."""

from collections import Counter
from ctypes import Array

from kabal.solver.back_end import zeroed
from kabal.solver.jit import entry, kernel, wide
from kabal.solver.klondike.candidates import Candidate, can_wait, candidates_of, trace
from kabal.solver.klondike.cardsets import ALL
from kabal.solver.klondike.judging import Policy, worth_of
from kabal.solver.klondike.scouting import FARTHEST, MOST_WAYS, Scout, find_ways, following
from kabal.solver.klondike.state import Layout, canonical
from kabal.solver.klondike.turning import Sweep

_MOST_KEPT = 12
_MOST_FOR_ONE_MOVE = 6
_PATIENCE = 500


def shortlist(layout: Layout, policy: Policy, sweep: Sweep, scout: Scout) -> list[Candidate]:
    """List the best of the shortest ways and of the likeliest, best first."""
    shortest = candidates_of(layout, sweep, ALL)
    found = zeroed(Candidate * (len(shortest) + MOST_WAYS))
    found[: len(shortest)] = shortest
    count = add_scouted(layout, policy, sweep, scout, found, len(shortest))
    by_key = {each.key: each for each in sorted(found[:count], key=lambda each: -each.size)}
    kept, rivals = [], Counter[int]()
    for each in sorted(by_key.values(), key=lambda each: -each.worth):
        rivals[last_move := each.line[each.size - 1]] += 1
        if rivals[last_move] <= _MOST_FOR_ONE_MOVE:
            kept.append(each)
    return kept[:_MOST_KEPT]


@entry
def add_scouted(
    layout: Layout, policy: Policy, sweep: Sweep, scout: Scout, found: Array[Candidate], count: int
) -> int:
    """Add the scout's ways to those found, judge them all, and return how many there are."""
    start = canonical(layout, layout.start)
    for way in range(
        find_ways(layout, policy, sweep, scout, start, wide(FARTHEST), wide(_PATIENCE))
    ):
        if trace(sweep, scout.ways[way][0], scout.ways[way][1], found[count]):
            _trim(layout, found[count])
            count += 1
    for index in range(count):
        each = found[index]
        each.worth = worth_of(layout, policy, each.key, each.line[each.size - 1], each.size)
    return count


@kernel
def _trim(layout: Layout, candidate: Candidate) -> None:
    """Drop the moves that can wait until the card is known, and find the key of what is left."""
    line, step = candidate.line, candidate.size - 2
    while step >= 0:
        if can_wait(layout, line, candidate.size, step):
            candidate.size -= 1
            for later in range(step, candidate.size):
                line[later] = line[later + 1]
            step = candidate.size - 1
        step -= 1
    candidate.key = layout.start
    for step in range(candidate.size):
        candidate.key = following(layout, candidate.key, line[step])
