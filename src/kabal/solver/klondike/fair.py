"""Plays Klondike from the seen cards, by comparing the ways to turn a card in sampled worlds."""

import numpy as np
from numpy.typing import NDArray

from kabal.engine.deals import Deal
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.games import rules_for
from kabal.solver.budget import Budget
from kabal.solver.first_pass import first_pass_plan
from kabal.solver.klondike import search
from kabal.solver.klondike.candidates import CANDIDATE, find_candidates
from kabal.solver.klondike.sampling import cards_left_hidden
from kabal.solver.klondike.spelling import spell_out
from kabal.solver.klondike.state import Layout, layout_of
from kabal.solver.klondike.turning import SWEEP, Sweep

_MOST_CANDIDATES = 24
_PLAY_OUTS = 1000
_ROUNDS = 4
_SWEEP_NODES = 2048
_ENDGAME_NODES = 100_000
# In a game that is nearly always lost, how far a world got is the better guide.
_WORTH_OF_A_CARD = 0.02
_COST_OF_A_MOVE = 0.002


def plan(position: Position, stock_seen: bool) -> list[Move]:
    """Return moves that end by showing an unseen card, or in a win. None if it finds none."""
    if not stock_seen:
        return first_pass_plan(position)
    if not any(position.hidden):
        return search.search(position, Budget(nodes=_ENDGAME_NODES)).moves
    layout, sweep = layout_of(position), np.zeros(1, SWEEP)[0]
    found = np.zeros(_MOST_CANDIDATES, CANDIDATE)
    found = found[: find_candidates(layout, sweep, found)]
    if len(found) == 0:
        return []
    best = found[_best(layout, sweep, found)]
    return spell_out(position, best["line"][: best["size"]].tolist())


def chance(position: Position, stock_seen: bool, samples: int, seed: int) -> float:
    """Return the share of sampled worlds in which simple play turns every card."""
    if stock_seen and not any(position.hidden):
        return float(search.search(position, Budget(nodes=_ENDGAME_NODES)).verdict == "winnable")
    layout, sweep = layout_of(position), np.zeros(1, SWEEP)[0]
    unseen_in_stock = 0 if stock_seen else len(position.stock)
    left = _play_out(layout, sweep, np.array([layout["start"]]), unseen_in_stock, samples, seed)
    return float(np.mean(left == 0))


def warm_up() -> None:
    """Compile the kernels, or load them from disk."""
    search.warm_up()
    position = Deal.numbered(rules_for("klondike"), 1).start()
    plan(position, stock_seen=True)
    chance(position, stock_seen=False, samples=1, seed=0)


def _best(layout: Layout, sweep: Sweep, found: NDArray[np.void]) -> int:
    """Try all candidates in the same worlds, and drop the worse half after each round."""
    alive, totals, worlds = np.arange(len(found)), np.zeros(len(found)), 0
    for seed in range(_ROUNDS):
        if len(alive) == 1:
            break
        samples = _PLAY_OUTS // (_ROUNDS * len(alive))
        left = _play_out(layout, sweep, found["key"][alive], 0, samples, seed)
        totals[alive] += ((left == 0) - _WORTH_OF_A_CARD * left).sum(axis=0)
        worlds += samples
        merits = totals[alive] / worlds - _COST_OF_A_MOVE * found["size"][alive]
        alive = alive[np.argsort(-merits, kind="stable")[: max(2, len(alive) // 2)]]
    return int(alive[0])


def _play_out(
    layout: Layout, sweep: Sweep, keys: NDArray[np.int64], unseen: int, samples: int, seed: int
) -> NDArray[np.int64]:
    left = np.empty((samples, len(keys)), np.int64)
    cards_left_hidden(layout, sweep, keys, unseen, seed, _SWEEP_NODES, left)
    return left
