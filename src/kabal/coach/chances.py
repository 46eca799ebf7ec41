"""The chance of a win for a player who follows the hints, judged from the cards seen."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from kabal.coach.sight import as_seen, unseen_cards
from kabal.coach.verdicts import Cancelled
from kabal.engine.notation import Move
from kabal.games.odds import odds_of
from kabal.play.game import Frame
from kabal.solver.kernels import fair_player

SAMPLES = 100
_SAMPLES_IN_A_WORLD = 4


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


def compare(
    frame: Frame, line: Sequence[Move], rival: Sequence[Move], worlds: range, cancelled: Cancelled
) -> Comparison:
    """Play two lines in two or more worlds. Only a line's last move may show a card."""
    samples = _SAMPLES_IN_A_WORLD * odds_of(frame.position.rules).effort
    searched: dict[object, float] = {}

    def share(after: Frame, seed: int) -> float:
        if unseen_cards(after):
            return sampled_share(after, samples, seed)
        # With every card seen it takes a search, and the last few cards can lie in few ways.
        if after.position not in searched:
            searched[after.position] = sampled_share(after)
        return searched[after.position]

    own: list[float] = []
    other: list[float] = []
    for seed in worlds:
        world = as_seen(frame, seed)
        own.append(share(world.after(line), seed))
        other.append(share(world.after(rival), seed))
        if len(own) > 1 and cancelled():
            break
    leads = [one - another for one, another in zip(other, own, strict=True)]
    chances = (round(_calibrated(frame, fmean(shares)), 2) for shares in (own, other))
    return Comparison(
        next(chances), next(chances), fmean(other), fmean(leads), stdev(leads) / sqrt(len(leads))
    )


def _calibrated(frame: Frame, share: float) -> float:
    """With every card seen, the share comes from a search and not from samples."""
    unseen = unseen_share(frame)
    return odds_of(frame.position.rules).chance(share, unseen) if unseen else share
