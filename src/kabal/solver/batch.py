"""Works through many deals, where a bad one spoils only itself."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from kabal.engine.deals import Deal
from kabal.engine.errors import KabalError
from kabal.engine.rules import Rules
from kabal.games import parse_deal, rules_for
from kabal.solver.budget import Budget
from kabal.solver.deal_files import deal_range
from kabal.solver.solving import Solution, solve_position

Result = TypeVar("Result")


@dataclass(frozen=True)
class GameChoice:
    """A game and its settings as they were given. A deal's cards may tell those left out."""

    game: str
    settings: dict[str, int | None]

    @property
    def rules(self) -> Rules:
        """The rules of a numbered deal. Raises `DealError` if there is no such game."""
        return rules_for(self.game, **self.settings)


def each_deal(
    work: Callable[[Deal], Result], deals: Iterable[int | str], choice: GameChoice, jobs: int
) -> Iterator[Result | KabalError]:
    """Yield, in order, each deal's result or the reason why it is no deal."""
    from kabal.solver.parallel import in_order  # noqa: PLC0415 - a browser has no processes

    return in_order(partial(_work_on, work, choice), deals, jobs)


def solve_deal(budget: Budget, deal: Deal) -> Solution:
    """Decide a deal from its start."""
    return solve_position(deal.start(), budget)


def _work_on(
    work: Callable[[Deal], Result], choice: GameChoice, text: int | str
) -> Result | KabalError:
    try:
        deal_range(str(text))  # Names what is wrong with a range that was not taken apart.
        deal = parse_deal(str(text), choice.game, **choice.settings)
    except KabalError as error:
        return error
    return work(deal)
