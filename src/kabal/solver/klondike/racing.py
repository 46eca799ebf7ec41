"""Chooses among the ways to turn a card, spending play-outs only on those that are close."""

from collections.abc import Callable
from math import ceil, sqrt
from typing import NamedTuple

from kabal.solver.klondike.candidates import Candidate
from kabal.solver.klondike.haste import Trial

_SHARE_KEPT = 0.6
_LEAST_SPREAD = 0.5
"""Two ways that have done alike so far may still differ in a rare world."""
_COST_OF_A_MOVE = 0.001
_WINS_FOR_WORTH = 0.05
"""The head start that the learned judgement gives. It counts for less as worlds are added."""


class Effort(NamedTuple):
    """The nodes that a race may take, the worlds it starts with, and how long a rival stays in."""

    work: int
    first_worlds: int = 24
    standard_errors: float = 1.5
    least_gain: float = 0.002


class Heat(NamedTuple):
    """Keys that have been played out in the same worlds, and the nodes that it took."""

    trials: list[Trial]
    work: int


class _Runner(NamedTuple):
    way: Candidate
    score: float
    spread: float = 0.0


def race(
    ways: list[Candidate], play: Callable[[list[int], range], Heat], effort: Effort
) -> Candidate:
    """Double the worlds until no way is likely to gain on the leader, or the work is spent."""
    runners = [_Runner(way, _WINS_FOR_WORTH * way.worth) for way in ways]
    work, worlds = effort.work, range(effort.first_worlds)
    while len(runners) > 1 and len(worlds) >= effort.first_worlds:
        heat, played = play([runner.way.key for runner in runners], worlds), worlds.stop
        leader, *rivals = sorted(
            (
                _Runner(
                    way,
                    score + trial.score - _COST_OF_A_MOVE * way.size * len(worlds),
                    trial.spread * played / len(worlds),
                )
                for (way, score, _), trial in zip(runners, heat.trials, strict=True)
            ),
            key=lambda runner: -runner.score,
        )
        close = [rival for rival in rivals if _may_gain(rival, leader, played, effort)]
        work, work_of_one = work - heat.work, (heat.work + 1) / len(runners) / len(worlds)
        runners = [leader, *close][: ceil(_SHARE_KEPT * len(runners))]
        worlds = range(played, played + min(played, int(work / work_of_one / len(runners))))
    return runners[0].way


def _may_gain(rival: _Runner, leader: _Runner, worlds: int, effort: Effort) -> bool:
    error = sqrt(max(rival.spread, leader.spread) + _LEAST_SPREAD)
    return rival.score + effort.standard_errors * error > leader.score + effort.least_gain * worlds
