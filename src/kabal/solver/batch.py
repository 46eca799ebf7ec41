"""Works through many deals, where a bad one spoils only itself."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, islice, repeat
from typing import TypeVar

from kabal.engine.deals import LAST_DEAL_NUMBER, LONGEST_DEAL_TEXT
from kabal.engine.errors import IllegalMoveError, KabalError
from kabal.engine.moves import apply
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.games import GAMES, rules_for
from kabal.solver.budget import Budget, Verdict
from kabal.solver.kernels import PlainDeal, quick_verdicts
from kabal.solver.solving import solve_position

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCH_SIZE = 256
_BATCHES_AT_LEAST = 32


@dataclass(frozen=True)
class GameChoice:
    """A game and its settings as they were given. A deal's text may tell what is left out."""

    game: str | None
    settings: dict[str, int | None]
    after: tuple[Move, ...] = ()
    """Moves to play before the work begins."""

    @property
    def _meant(self) -> str | None:
        """The game that is named, or Spider if the settings fit no other."""
        is_spider = self.settings.get("gaps") or self.settings.get("suits") not in {None, 4}
        return "spider" if self.game is None and is_spider else self.game

    @property
    def rules(self) -> Rules:
        """The rules of a numbered deal. Raises `DealError` if there is no such game."""
        return rules_for(GAMES[0] if self._meant is None else self._meant, **self.settings)

    def start(self, text: str) -> Position:
        """Return the position to work on, or raise `KabalError` with the cause."""
        from kabal.formats import read_position  # noqa: PLC0415 - a device reads no files

        position = read_position(text, self._meant, **self.settings)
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
    largest = _BATCH_SIZE if quick_verdicts(choice.rules) else 1
    batches = _batches(map(str, deals), largest if jobs == 1 else 1, largest)
    work = partial(_verdicts, replace(budget, shortens=False), choice)
    if jobs == 1:
        return chain.from_iterable(map(work, batches))
    return chain.from_iterable(_in_order(partial(_listed, work), batches, jobs))


def _in_order(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    if jobs == 1:
        return (work(item) for item in items)
    from kabal.solver.parallel import in_order  # noqa: PLC0415 - a browser has no processes

    return in_order(work, items, jobs)


def _batches(texts: Iterator[str], first: int, largest: int) -> Iterator[list[str]]:
    """Keep each a small part of the deals so far, so that even a few slow ones are shared out."""
    given = 0
    while batch := list(islice(texts, min(first + given // _BATCHES_AT_LEAST, largest))):
        given += len(batch)
        yield batch


def _verdicts(
    budget: Budget, choice: GameChoice, texts: list[str]
) -> Iterator[Verdict | KabalError]:
    rules = choice.rules
    found: Iterable[Verdict | None] = repeat(None)
    if not choice.after and (quick := quick_verdicts(rules)):
        found = quick(rules, (_plain_deal(text, rules) for text in texts), budget)
    for text, verdict in zip(texts, found, strict=False):
        yield verdict or _work_on(lambda at: solve_position(at, budget).verdict, choice, text)


def _listed(work: Callable[[Item], Iterator[Result]], item: Item) -> list[Result]:
    return list(work(item))


def _plain_deal(text: str, rules: Rules) -> PlainDeal:
    """Read a deal that is spelled as Kabal writes it. Other spellings take the slow way."""
    if len(text) > LONGEST_DEAL_TEXT:
        return None
    if text.isascii() and text.isdecimal():
        return int(text) if len(text) <= 20 and 1 <= int(text) <= LAST_DEAL_NUMBER else None
    # On several lines, the same cards would be another program's board.
    codes = text.split(" ")
    return codes if sorted(codes) == _sorted_codes(rules) else None


@cache
def _sorted_codes(rules: Rules) -> list[str]:
    return sorted(map(str, rules.pack()))


def _work_on(
    work: Callable[[Position], Result], choice: GameChoice, text: int | str
) -> Result | KabalError:
    try:
        position = choice.start(str(text))
    except KabalError as error:
        return error
    return work(position)
