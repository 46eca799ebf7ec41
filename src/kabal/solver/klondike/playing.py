"""Plays a world out without peeking: each time, the way to a card that its policy likes best."""

from kabal.solver.jit import Numbers, count_bits, kernel, scramble, wide, wrapping
from kabal.solver.klondike.frontier import NONE
from kabal.solver.klondike.judging import Policy, worth_of
from kabal.solver.klondike.scouting import Scout, find_ways, following
from kabal.solver.klondike.state import COLUMNS, Layout, read_columns, size_in_place
from kabal.solver.klondike.turning import Sweep

WON = -1
_PATIENCE = 6
_CARE = 8
"""How much harder it looks for the first way. That one tells most, and many worlds share it."""


@kernel
def play_out(
    layout: Layout, policy: Policy, sweep: Sweep, scout: Scout, memo: Numbers, key: int, salt: int
) -> int:
    """Return `WON`, or how many cards were left hidden.

    The memo holds pairs of what was seen and the key that came next. Worlds whose stocks differ
    need salts that differ; they share no step, so none gets more care.
    """
    care = wide(1 if salt else _CARE)
    while True:
        in_place, locked, _ = read_columns(layout, key)
        hidden = in_place & ~locked
        if layout.at_hand and not hidden:
            return WON
        sight = _sight(layout, key, hidden ^ salt)
        slot = 2 * (sight >> 8) & len(memo) - 1
        scout.work += 1
        if memo[slot] != sight:
            ways = find_ways(
                layout, policy, sweep, scout, key, care * policy.nodes, care * _PATIENCE
            )
            best = _best(layout, policy, sweep, scout, ways) if hidden else key
            memo[slot], memo[slot + 1] = sight, best if ways else NONE
        key, care = memo[slot + 1], wide(1)
        if key == NONE:
            return count_bits(hidden)
        if not hidden:
            return WON


@kernel
def _sight(layout: Layout, key: int, hidden: int) -> int:
    """Hash what the player sees."""
    mixed = wrapping(scramble(key), 0x5851F42D4C957F2D, hidden)
    for column in range(COLUMNS):
        top = layout.last[column][size_in_place(layout, key, column)]
        mixed = wrapping(mixed ^ mixed >> 32, 0x2545F4914F6CDD1D, top)
    return scramble(mixed)


@kernel
def _best(layout: Layout, policy: Policy, sweep: Sweep, scout: Scout, ways: int) -> int:
    best = best_worth = 0
    for way in range(ways):
        node, move = scout.ways[way][0], scout.ways[way][1]
        key = following(layout, sweep.keys[node], move)
        worth = worth_of(layout, policy, key, move, scout.depths[node]) if ways > 1 else 0
        if way == 0 or worth > best_worth:
            best, best_worth = key, worth
    return best
