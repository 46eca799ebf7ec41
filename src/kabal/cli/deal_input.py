"""The deals that a command works through, and how it shows its progress."""

import codecs
import os
import signal
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import Annotated, NamedTuple, NoReturn, TypeVar

import typer

from kabal.cli.failure import fail
from kabal.engine.cards import parse_cards
from kabal.engine.deals import Deal
from kabal.engine.errors import KabalError
from kabal.engine.notation import Move
from kabal.engine.rules import Rules
from kabal.games import GAMES, rules_for
from kabal.solver.back_end import Part
from kabal.solver.batch import GameChoice, each_deal
from kabal.solver.deal_files import CHUNK_SIZE, DealFile, deal_range
from kabal.solver.kernels import fair_player, is_compiled, searcher

Result = TypeVar("Result")

MOST_INPUT_BYTES = 256 << 20
INTERRUPTED = 130
# Counting more for the progress bar would hold up the first answer.
_MOST_LINES_COUNTED = 200_000

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="DEALS",
        help="A deal number, a range such as 1-100, a deal's cards in quotes, "
        "or a file with one of those on each line (- is standard input).",
    ),
]
GameOption = Annotated[str, typer.Option(help=", ".join(GAMES))]
DrawOption = Annotated[int | None, typer.Option(help="1 or 3, in the Klondikes. Default: 1.")]
SuitsOption = Annotated[int | None, typer.Option(help="1, 2 or 4, in Spider. Default: 1.")]
PassesOption = Annotated[
    int | None,
    typer.Option(help="1 with --draw 1, or 3 with --draw 3, in Klondike. Default: no limit."),
]
JobsOption = Annotated[int, typer.Option(min=0, help="Cores to use; 0 is all of them.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Entry(NamedTuple):
    """A deal as it was given, and where: ``line`` or ``argument`` 3, or ``deal`` 1234."""

    kind: str
    number: int
    text: str
    in_range: bool = False

    @property
    def fields(self) -> dict[str, int]:
        """What tells this deal from the others in JSON."""
        return {self.kind: self.number} | ({"deal": int(self.text)} if self.in_range else {})

    def __str__(self) -> str:
        is_numbered = self.kind == "line" and self.text.isdecimal()
        return f"{self.kind.title()} {self.number}" + (f", deal {self.text}" if is_numbered else "")


class Entries(NamedTuple):
    """Deals that are made as they are needed, and how many there will be, if that is known."""

    each: Iterable[Entry]
    total: int | None


def chosen_game(game: str, **settings: int | None) -> GameChoice:
    """Check the options that name a game."""
    try:
        return GameChoice(rules_for(game, **settings).game, settings)
    except KabalError as error:
        fail(str(error), 2)


def read_entries(sources: list[str]) -> Entries:
    """Return the deals that the arguments name."""
    parts = [_entries(place, source) for place, source in enumerate(sources, 1)]
    each = chain.from_iterable(part.each for part in parts)
    if (first := next(each, None)) is None:
        fail("there are no deals in the input.", 2)
    totals = [part.total for part in parts]
    return Entries(chain([first], each), None if None in totals else sum(filter(None, totals)))


def _entries(place: int, source: str) -> Entries:
    if not os.path.isfile(source):  # noqa: PTH113 - pathlib raises at a long name
        if numbers := _numbers(source):
            return Entries((Entry("deal", number, str(number)) for number in numbers), len(numbers))
        if _is_cards(source):
            return Entries([Entry("argument", place, source)], 1)
    try:
        file = DealFile(codecs.iterdecode(_chunks(source), "utf-8"))
    except UnicodeDecodeError:
        fail(f"{source} is not UTF-8 text. Save it as UTF-8 and try again.", 2)
    counted = islice(file, _MOST_LINES_COUNTED)
    sizes = [1 if isinstance(deals, str) else len(deals) for _, deals in counted]
    return Entries(_lines(file), sum(sizes) if len(sizes) < _MOST_LINES_COUNTED else None)


def _is_cards(text: str) -> bool:
    with suppress(KabalError):
        return len(parse_cards(text)) > 1
    return False


def _numbers(source: str) -> range | None:
    try:
        return deal_range(source.strip())
    except KabalError as error:
        fail(str(error), 2)


def _chunks(source: str) -> Iterator[bytes]:
    if source == "-" and not sys.stdin:
        fail("cannot read standard input, which is closed.", 2)
    if source == "-" and sys.stdin.isatty():
        typer.echo("Type a deal on each line, until Ctrl-D (Ctrl-Z on Windows).", err=True)
    size = 0
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as file:
            # A short read is the end. At a terminal, another would wait for a second Ctrl-D.
            while size % CHUNK_SIZE == 0 and (chunk := file.read(CHUNK_SIZE)):
                if (size := size + len(chunk)) > MOST_INPUT_BYTES:
                    fail(f"{source} is larger than the limit of {MOST_INPUT_BYTES >> 20} MB.", 2)
                yield chunk
    except OSError as error:
        fail(f"cannot read {source}: {error.strerror}", 2)


def _lines(file: DealFile) -> Iterator[Entry]:
    for number, deals in file:
        if isinstance(deals, str):
            yield Entry("line", number, deals)
        else:
            yield from (Entry("line", number, str(deal), in_range=True) for deal in deals)


def compile_once(rules: Rules, *parts: Part) -> None:
    """Load the kernels, so that they are on disk before any worker looks, and explain a wait."""
    for part in parts:
        if not is_compiled(rules, part):
            what = "solver" if part == "search" else "hints"
            typer.echo(f"Compiling the {what}. This happens once, in under 30 seconds.", err=True)
        with _leaving_at_ctrl_c():
            (searcher if part == "search" else fair_player)(rules)


@contextmanager
def _leaving_at_ctrl_c() -> Iterator[None]:
    """Exit without an exception, which the compiler's callbacks would swallow."""

    def leave(*_: object) -> NoReturn:
        os.write(2, b"kabal: stopped.\n")
        os._exit(INTERRUPTED)

    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, usual if usual == signal.SIG_IGN else leave)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def ending_cleanly() -> Iterator[None]:
    """Turn Ctrl-C, a dead worker and a full disk into one line each."""
    try:
        yield
    except KeyboardInterrupt:
        fail("stopped.", INTERRUPTED)
    except BrokenExecutor:
        fail("a worker was killed, perhaps for lack of memory. Try fewer --jobs.")
    except BrokenPipeError:
        # The reader has had enough, and Typer leaves quietly.
        raise
    except OSError as error:
        fail(str(error))


def results(
    work: Callable[[Deal], Result], entries: Entries, choice: GameChoice, jobs: int
) -> Iterator[tuple[Entry, Result]]:
    """Do the same work on each deal, as `reported` shows it."""
    return reported(partial(each_deal, work), entries, choice, jobs)


def reported(
    outcomes_of: Callable[[Iterable[str], GameChoice, int], Iterator[Result | KabalError]],
    entries: Entries,
    choice: GameChoice,
    jobs: int,
) -> Iterator[tuple[Entry, Result]]:
    """Yield each deal's result under a progress bar. Name the bad lines, and fail at the end."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    (to_name, to_do), total = tee(entries.each), entries.total
    console, bad_lines = Console(stderr=True, soft_wrap=True), 0
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not console.is_terminal or total == 1,
    )
    with progress:
        outcomes = outcomes_of((entry.text for entry in to_do), choice, 1 if total == 1 else jobs)
        tracked = progress.track(outcomes, total, description="")
        for outcome, entry in zip(tracked, to_name, strict=True):
            if isinstance(outcome, KabalError):
                bad_lines += 1
                print(f"kabal: {entry.kind} {entry.number}: {outcome}", file=sys.stderr)
            else:
                yield entry, outcome
    if bad_lines:
        raise typer.Exit(1)


def with_moves(heading: str, moves: list[Move]) -> str:
    """Put moves in wrapped lines under a heading."""
    lines = textwrap.wrap(" ".join(map(str, moves)), 78, break_on_hyphens=False)
    return "\n  ".join([heading, *lines])
