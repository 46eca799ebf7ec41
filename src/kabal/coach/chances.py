"""The chance of a win for a player who follows the hints, judged from the cards seen."""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from kabal.coach.lines import continuations
from kabal.coach.sight import as_seen, unseen_cards
from kabal.coach.verdicts import Cancelled
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.games.odds import odds_of
from kabal.play.game import Frame
from kabal.solver.kernels import fair_player

SAMPLES = 100
_SAMPLES_IN_A_WORLD = 4
_LEAST = 0.01
"""Samples prove nothing, so they never give 0 or 100 %."""


class Comparison(NamedTuple):
    """Two lines, played in the same worlds. `lead` and `error` are in shares of sampled wins."""

    chance: float
    rival_chance: float
    rival_share: float
    lead: float
    """By how much the rival is ahead."""
    error: float

    @property
    def cost(self) -> float:
        """The chance that is given up by not playing the rival."""
        return self.rival_chance - self.chance


def sampled_share(frame: Frame, samples: int = SAMPLES, seed: int = 0) -> float:
    """Return the share of the ways that the unseen cards may lie in which a hasty player wins."""
    position = as_seen(frame).position
    if position.is_won:
        return 1.0
    return fair_player(position.rules).chance(position, frame.stock_seen, samples, seed) or 0.0


def unseen_share(frame: Frame) -> float:
    """Return the share of the pack that the player has not seen."""
    rules = frame.position.rules
    return len(unseen_cards(frame)) / (len(rules.suits) * rules.top_rank)


def chance_at(frame: Frame) -> float:
    """Estimate the chance of a win."""
    return _calibrated(frame, sampled_share(frame))


def chance_after(frame: Frame, line: Sequence[Move], worlds: range) -> float:
    """Estimate the chance that a line leaves, before it is known what card its last move shows."""
    return round(_calibrated(frame, fmean(_shares(frame, line, worlds))), 2)


def compare(
    frame: Frame, line: Sequence[Move], rival: Sequence[Move], worlds: range, cancelled: Cancelled
) -> Comparison:
    """Play two lines in two or more worlds. Only a line's last move may show a card."""
    pairs: list[tuple[float, float]] = []
    for pair in zip(_shares(frame, line, worlds), _shares(frame, rival, worlds), strict=True):
        pairs.append(pair)
        if len(pairs) > 1 and cancelled():
            break
    own, other = map(fmean, zip(*pairs, strict=True))
    error = stdev(second - first for first, second in pairs) / sqrt(len(pairs))
    chance, rival_chance = (round(_calibrated(frame, share), 2) for share in (own, other))
    return Comparison(chance, rival_chance, other, other - own, error)


def compare_at_best(
    frame: Frame, moves: Sequence[Move], rival: Sequence[Move], worlds: range, cancelled: Cancelled
) -> Comparison:
    """Compare moves at their best continuation, so that they are not blamed for a poor one."""
    lines = continuations(frame, moves, rival)
    compared = (compare(frame, line, rival, worlds, cancelled) for line in lines)
    return min(compared, key=lambda each: each.lead)


def _shares(frame: Frame, line: Sequence[Move], worlds: range) -> Iterator[float]:
    samples = _SAMPLES_IN_A_WORLD * odds_of(frame.position.rules).effort
    # Replaying a line in every world would cost more than the samples.
    ready = frame.after(line[:-1])
    searched: dict[Position, float] = {}
    for seed in worlds:
        after = as_seen(ready, seed).after(line[-1:])
        if any(after.position.hidden) or not after.stock_seen:
            yield sampled_share(after, samples, seed)
            continue
        # With every card seen it takes a search, and the last few cards can lie in few ways.
        if after.position not in searched:
            searched[after.position] = sampled_share(after)
        yield searched[after.position]


def _calibrated(frame: Frame, share: float) -> float:
    """With every card seen, the share comes from a search and not from samples."""
    unseen = unseen_share(frame)
    if not unseen:
        return share
    return min(max(odds_of(frame.position.rules).chance(share, unseen), _LEAST), 1 - _LEAST)
