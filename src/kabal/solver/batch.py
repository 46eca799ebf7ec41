"""Works through many deals, where a bad one spoils only itself."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from kabal.engine.deals import Deal, parse_deal
from kabal.engine.errors import KabalError
from kabal.engine.rules import Rules, rules_for
from kabal.solver.budget import Budget
from kabal.solver.parallel import in_order
from kabal.solver.solving import Solution, solve_position

Result = TypeVar("Result")

_COMMENT = re.compile(r"#(?!\s*[0-9][0-9\s,._']*$)")


@dataclass(frozen=True)
class Wish:
    """A game and its options as they were given. For Spider, a deal's cards may tell the rest."""

    game: str
    draw: int | None = None
    suits: int | None = None

    @property
    def rules(self) -> Rules:
        """The rules of a numbered deal. Raises `DealError` if there is no such game."""
        return rules_for(self.game, self.draw, self.suits)


def deal_lines(text: str) -> list[tuple[int, str]]:
    """Number a text's lines, and keep those that are neither blank nor a comment."""
    lines = enumerate(map(str.strip, text.removeprefix("\ufeff").splitlines()), 1)
    kept = ((number, line) for number, line in lines if line and not _COMMENT.match(line))
    return [(number, line.partition(" # ")[0]) for number, line in kept]


def each_deal(
    work: Callable[[Deal], Result], deals: Iterable[int | str], wish: Wish, jobs: int
) -> Iterator[Result | KabalError]:
    """Yield, in order, each deal's result or the reason why it is no deal."""
    return in_order(partial(_work_on, work, wish), deals, jobs)


def solve_deal(budget: Budget, deal: Deal) -> Solution:
    """Decide a deal from its start."""
    return solve_position(deal.start(), budget)


def _work_on(work: Callable[[Deal], Result], wish: Wish, text: int | str) -> Result | KabalError:
    try:
        deal = parse_deal(str(text), wish.game, wish.draw, wish.suits)
    except KabalError as error:
        return error
    return work(deal)
