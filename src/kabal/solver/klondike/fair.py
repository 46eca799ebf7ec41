"""Plays Klondike from the seen cards, by comparing the ways to turn a card in sampled worlds."""

from ctypes import Array, c_double, c_int64
from operator import add

from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.solver.back_end import reserved, zeroed
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.first_pass import first_pass_plan
from kabal.solver.jit import Numbers
from kabal.solver.klondike import limited, search
from kabal.solver.klondike.candidates import Candidate, candidates_of, find_candidates
from kabal.solver.klondike.cardsets import ALL
from kabal.solver.klondike.haste import play_hastily
from kabal.solver.klondike.line import tidy
from kabal.solver.klondike.sampling import play_worlds
from kabal.solver.klondike.spelling import spell_out
from kabal.solver.klondike.state import Layout, layout_of
from kabal.solver.klondike.turning import Sweep

ENTRIES = (*search.ENTRIES, find_candidates, play_worlds, play_hastily, tidy)

_PLAY_OUTS = 1000
_ROUNDS = 4
_ENDGAME = Budget(nodes=100_000, memory_mb=SMALL_MEMORY_MB)
# In a game that is nearly always lost, how far a world got is the better guide.
_WORTH_OF_A_CARD = 0.02
_COST_OF_A_MOVE = 0.002


def plan(position: Position, stock_seen: bool) -> list[Move]:
    """Return moves that end by showing an unseen card, or in a win. None if it finds none."""
    is_all_seen = stock_seen and not any(position.hidden)
    win = search.search(position, _ENDGAME).moves if is_all_seen else []
    if not position.rules.redeal:
        return win or limited.plan(position, stock_seen)
    if not stock_seen:
        return first_pass_plan(position)
    if is_all_seen:
        return win
    layout, sweep = layout_of(position), zeroed(Sweep)
    if not (found := candidates_of(layout, sweep, ALL)):
        return []
    best = _best(layout, sweep, found)
    return spell_out(position, best.line[: best.size])


def chance(position: Position, stock_seen: bool, samples: int, seed: int) -> float:
    """Return the share of sampled worlds in which simple play turns every card."""
    if stock_seen and not any(position.hidden):
        return float(search.search(position, _ENDGAME).verdict == "winnable")
    if not position.rules.redeal:
        return limited.chance(position, stock_seen, samples, seed)
    layout, sweep = layout_of(position), zeroed(Sweep)
    unseen_in_stock = 0 if stock_seen else len(position.stock)
    keys, wins = _keys_and_scores([layout.start])
    play_worlds(layout, sweep, keys, wins, samples, unseen_in_stock, seed, 0.0)
    return float(wins[0] / samples)


def _best(layout: Layout, sweep: Sweep, alive: list[Candidate]) -> Candidate:
    """Try all candidates in the same worlds, and drop the worse half after each round."""
    totals, worlds = [0.0] * len(alive), 0
    for seed in range(_ROUNDS):
        if len(alive) == 1:
            break
        samples = _PLAY_OUTS // (_ROUNDS * len(alive))
        keys, scores = _keys_and_scores([candidate.key for candidate in alive])
        play_worlds(layout, sweep, keys, scores, samples, 0, seed, _WORTH_OF_A_CARD)
        worlds += samples
        ranked = sorted(
            zip(alive, map(add, totals, scores), strict=True),
            key=lambda pair: _COST_OF_A_MOVE * pair[0].size - pair[1] / worlds,
        )[: max(2, len(alive) // 2)]
        alive, totals = [candidate for candidate, _ in ranked], [total for _, total in ranked]
    return alive[0]


def _keys_and_scores(keys: list[int]) -> tuple[Numbers, Array[c_double]]:
    placed = reserved(c_int64 * len(keys))
    placed[:] = [*keys]
    return placed, zeroed(c_double * len(keys))
