"""Plays Klondike from the seen cards, by comparing the ways to turn a card in sampled worlds."""

from ctypes import c_int64

from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.solver.back_end import reserved, zeroed
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.first_pass import first_pass_plan
from kabal.solver.jit import scramble
from kabal.solver.klondike import limited, search
from kabal.solver.klondike.candidates import find_candidates
from kabal.solver.klondike.haste import Trial, play_hastily
from kabal.solver.klondike.judging import policy_of
from kabal.solver.klondike.line import tidy, without_round_trips
from kabal.solver.klondike.racing import Effort, Heat, race
from kabal.solver.klondike.sampling import play_worlds
from kabal.solver.klondike.scouting import Scout
from kabal.solver.klondike.shortlist import add_scouted, shortlist
from kabal.solver.klondike.spelling import spell_out
from kabal.solver.klondike.state import layout_of
from kabal.solver.klondike.turning import Sweep

ENTRIES = (*search.ENTRIES, find_candidates, add_scouted, play_worlds, play_hastily, tidy)

# By the cards in a draw.
_QUICK = {1: Effort(80_000), 3: Effort(300_000)}
_FULL = _QUICK | {1: Effort(240_000, first_worlds=48, standard_errors=2, least_gain=0.001)}
_MEMO_FOR_A_PLAN, _MEMO_FOR_A_CHANCE = 1 << 16, 1 << 10
_ENDGAME = Budget(nodes=100_000, memory_mb=SMALL_MEMORY_MB)


def plan(position: Position, stock_seen: bool) -> list[Move]:
    """Return moves that end by showing an unseen card, or in a win. Empty if it finds none."""
    return _plan(position, stock_seen, _FULL[position.rules.draw])


def quick_plan(position: Position, stock_seen: bool) -> list[Move]:
    """Plan nearly as well, in fewer worlds."""
    return _plan(position, stock_seen, _QUICK[position.rules.draw])


def _plan(position: Position, stock_seen: bool, effort: Effort) -> list[Move]:
    is_all_seen = stock_seen and not any(position.hidden)
    win = search.search(position, _ENDGAME).moves if is_all_seen else []
    if not position.rules.redeal:
        return win or limited.plan(position, stock_seen)
    if not stock_seen:
        return first_pass_plan(position, builds_from_waste=False)
    if is_all_seen:
        return win
    worlds = _Worlds(position, 0, _MEMO_FOR_A_PLAN)
    if not (ways := shortlist(worlds.layout, *worlds.player)):
        return []
    best = race(ways, worlds.play, effort)
    return spell_out(position, without_round_trips(layout_of(position), best.line[: best.size]))


def chance(position: Position, stock_seen: bool, samples: int, seed: int) -> float:
    """Return the share of sampled worlds that simple play wins."""
    if stock_seen and not any(position.hidden):
        return float(search.search(position, _ENDGAME).verdict == "winnable")
    if not position.rules.redeal:
        return limited.chance(position, stock_seen, samples, seed)
    worlds = _Worlds(position, 0 if stock_seen else len(position.stock), _MEMO_FOR_A_CHANCE)
    first = scramble(seed)
    (trial,) = worlds.play([worlds.layout.start], range(first, first + samples)).trials
    return float(trial.wins / samples)


class _Worlds:
    """The ways in which a position's unseen cards may lie, and the player who plays them out."""

    def __init__(self, position: Position, unseen_in_stock: int, memo_size: int) -> None:
        self.layout, self._unseen_in_stock = layout_of(position), unseen_in_stock
        self._scout, self._memo = reserved(Scout), zeroed(c_int64 * memo_size)
        self.player = policy_of(position.rules.draw), zeroed(Sweep), self._scout

    def play(self, keys: list[int], worlds: range) -> Heat:
        trials, self._scout.work = zeroed(Trial * len(keys)), 0
        for trial, key in zip(trials, keys, strict=True):
            trial.key = key
        sampled = self._unseen_in_stock, worlds.start, len(worlds)
        play_worlds(self.layout, *self.player, self._memo, trials, *sampled)
        return Heat(trials[:], self._scout.work)
