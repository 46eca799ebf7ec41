"""Works through many deals, where a bad one spoils only itself."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from kabal.engine.deals import LAST_DEAL_NUMBER
from kabal.engine.errors import IllegalMoveError, KabalError
from kabal.engine.moves import apply
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.games import GAMES, rules_for
from kabal.solver.budget import Budget, Verdict
from kabal.solver.kernels import quick_verdicts
from kabal.solver.solving import solve_position

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCH_SIZE = 256


@dataclass(frozen=True)
class GameChoice:
    """A game and its settings as they were given. A deal's text may tell what is left out."""

    game: str | None
    settings: dict[str, int | None]
    after: tuple[Move, ...] = ()
    """Moves to play before the work begins."""

    @property
    def rules(self) -> Rules:
        """The rules of a numbered deal. Raises `DealError` if there is no such game."""
        return rules_for(GAMES[0] if self.game is None else self.game, **self.settings)

    def start(self, text: str) -> Position:
        """Return the position to work on, or raise `KabalError` with the cause."""
        from kabal.formats import read_position  # noqa: PLC0415 - a device reads no files

        position = read_position(text, self.game, **self.settings)
        for number, move in enumerate(self.after, 1):
            try:
                position = apply(position, move)
            except IllegalMoveError as error:
                message = "Move {number}, {move}, cannot be played. {why}"
                raise IllegalMoveError(message, number=number, move=move, why=str(error)) from None
        return position


def each_deal(
    work: Callable[[Position], Result], deals: Iterable[int | str], choice: GameChoice, jobs: int
) -> Iterator[Result | KabalError]:
    """Yield, in order, each deal's result or the reason why it is no deal."""
    return _in_order(partial(_work_on, work, choice), deals, jobs)


def each_verdict(
    budget: Budget, deals: Iterable[int | str], choice: GameChoice, jobs: int
) -> Iterator[Verdict | KabalError]:
    """Yield, in order, each deal's verdict or the reason why it is no deal."""
    texts, size = map(str, deals), _BATCH_SIZE if quick_verdicts(choice.rules) else 1
    batches = iter(lambda: list(islice(texts, size)), [])
    work = partial(_verdicts, replace(budget, shortens=False), choice)
    return chain.from_iterable(_in_order(work, batches, jobs))


def _in_order(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    if jobs == 1:
        return (work(item) for item in items)
    from kabal.solver.parallel import in_order  # noqa: PLC0415 - a browser has no processes

    return in_order(work, items, jobs)


def _verdicts(budget: Budget, choice: GameChoice, texts: list[str]) -> list[Verdict | KabalError]:
    rules, numbers = choice.rules, {text: int(text) for text in texts if _is_deal_number(text)}
    known: dict[str, Verdict] = {}
    if quick := quick_verdicts(rules):
        found = zip(numbers, quick(rules, [*numbers.values()], budget), strict=True)
        known = {text: verdict for text, verdict in found if verdict != "unknown"}
    return [
        known.get(text) or _work_on(lambda at: solve_position(at, budget).verdict, choice, text)
        for text in texts
    ]


def _is_deal_number(text: str) -> bool:
    """Whether it is plainly one. Other spellings take the slow way."""
    is_digits = text.isascii() and text.isdecimal() and len(text) <= 20
    return is_digits and 1 <= int(text) <= LAST_DEAL_NUMBER


def _work_on(
    work: Callable[[Position], Result], choice: GameChoice, text: int | str
) -> Result | KabalError:
    try:
        position = choice.start(str(text))
    except KabalError as error:
        return error
    return work(position)
