"""The winnable share of many deals."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from kabal.solver.budget import Verdict

_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Survey:
    """How many deals got each verdict."""

    winnable: int
    unwinnable: int
    unknown: int

    @staticmethod
    def of(verdicts: Iterable[Verdict]) -> "Survey":
        """Count verdicts."""
        counts = Counter(verdicts)
        return Survey(counts["winnable"], counts["unwinnable"], counts["unknown"])

    @property
    def deals(self) -> int:
        """How many deals were tried."""
        return self.winnable + self.unwinnable + self.unknown

    @property
    def share(self) -> tuple[float, float]:
        """The winnable share if every unknown deal is lost, and if every one is won."""
        return self.winnable / self.deals, (self.winnable + self.unknown) / self.deals

    @property
    def interval(self) -> tuple[float, float]:
        """A 95 % interval for the share among all deals, whichever way the unknown ones go."""
        lowest, _ = wilson_interval(self.winnable, self.deals)
        _, highest = wilson_interval(self.winnable + self.unknown, self.deals)
        return lowest, highest


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Return Wilson's 95 % interval for a share."""
    square = _Z_95**2
    centre = successes + square / 2
    spread = _Z_95 * sqrt(successes * (trials - successes) / trials + square / 4)
    low, high = (centre - spread) / (trials + square), (centre + spread) / (trials + square)
    return max(0.0, low), min(1.0, high)
