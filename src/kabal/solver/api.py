"""The solver as `import kabal` offers it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from io import TextIOBase

from kabal.engine.errors import KabalError
from kabal.play.game import Game
from kabal.solver.batch import GameChoice, each_deal, each_verdict
from kabal.solver.budget import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, SURVEY_SECONDS, Budget, Verdict
from kabal.solver.kernels import searcher
from kabal.solver.solving import Solution, solve_position
from kabal.solver.survey import Survey


def solve(  # noqa: PLR0913
    game: Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    cancelled: Callable[[], bool] | None = None,
    shortest: bool = False,
) -> Solution:
    """Decide whether a game can be won from where it stands, seeing every card.

    With neither `seconds` nor `nodes` it gets 10 seconds. With `nodes` alone it gives the same
    answer every time. It answers ``unknown`` soon after `cancelled()` turns true.
    With `shortest`, the rest of the budget goes to shortening the win, until it is proved shortest.

    >>> import kabal
    >>> game = kabal.deal("klondike", 1)
    >>> game.play(*kabal.solve(game).moves).is_won
    True
    """
    if not isinstance(game, Game):
        raise TypeError(
            f'solve takes a Game such as kabal.deal("klondike", 1), not {type(game).__name__}.'
        )
    budget = Budget.checked(seconds, nodes, memory_mb, DEFAULT_SECONDS)
    return solve_position(game.position, replace(budget, cancelled=cancelled, shortest=shortest))


def solve_many(  # noqa: PLR0913
    deals: Iterable[int | str],
    game: str | None = None,
    *,
    draw: int | None = None,
    suits: int | None = None,
    passes: int | None = None,
    gaps: int | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    jobs: int = 1,
    shortest: bool = False,
) -> Iterator[Solution | KabalError]:
    """Yield, in order, a solution for each deal or position, or why it is none.

    Each is a number or a text, and a whole text or an open file is read as in `kabal solve`.
    Without a `game`, it is the one that a text or the options show, or else Klondike.
    `jobs` is the number of processes, or 0 for one on each core. A script that asks for more
    than one needs an ``if __name__ == "__main__":`` guard.
    """
    choice = GameChoice(game, {"draw": draw, "suits": suits, "passes": passes, "gaps": gaps})
    budget = replace(Budget.checked(seconds, nodes, memory_mb, DEFAULT_SECONDS), shortest=shortest)
    work = partial(solve_position, budget=budget)
    return each_deal(work, _prepared(deals, choice, jobs), choice, jobs)


def survey(  # noqa: PLR0913
    deals: Iterable[int | str],
    game: str | None = None,
    *,
    draw: int | None = None,
    suits: int | None = None,
    passes: int | None = None,
    gaps: int | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    jobs: int = 1,
) -> Survey:
    """Count the verdicts on some deals. Raises `KabalError` at one that cannot be dealt.

    With neither `seconds` nor `nodes` each gets 1 second.
    """
    choice = GameChoice(game, {"draw": draw, "suits": suits, "passes": passes, "gaps": gaps})
    budget = Budget.checked(seconds, nodes, memory_mb, SURVEY_SECONDS)
    outcomes = each_verdict(budget, _prepared(deals, choice, jobs), choice, jobs)
    found = Survey.of(_verdict(*each) for each in enumerate(outcomes, 1))
    if not found.deals:
        raise ValueError("A survey needs at least one deal.")
    return found


def _prepared(deals: Iterable[int | str], choice: GameChoice, jobs: int) -> Iterable[int | str]:
    """Check `jobs`, load the search, and take a text or a file apart into its deals."""
    if jobs < 0:
        raise ValueError(f"jobs must be 0 or more, not {jobs}.")
    # Compiled here, the kernels are on disk before the workers look for them.
    searcher(choice.rules)
    if not isinstance(deals, str | TextIOBase):
        return deals
    from kabal.formats.lists import CHUNK_SIZE, DealFile  # noqa: PLC0415 - a device reads no files

    chunks = [deals] if isinstance(deals, str) else iter(partial(deals.read, CHUNK_SIZE), "")
    return DealFile(chunks).deals()


def _verdict(place: int, outcome: Verdict | KabalError) -> Verdict:
    if isinstance(outcome, KabalError):
        outcome.add_note(f"It is number {place} of the deals given.")
        raise outcome
    return outcome
