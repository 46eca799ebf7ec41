"""What the commands that work through deals share: options, compiling and progress."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from functools import partial
from io import TextIOWrapper
from itertools import product, tee
from typing import Annotated, NoReturn, TypeVar

import typer

from kabal.cli.failure import complaint, fail
from kabal.cli.sources import Entries, Entry
from kabal.engine.errors import KabalError
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.games import GAMES
from kabal.solver.back_end import Part
from kabal.solver.batch import GameChoice, each_deal
from kabal.solver.kernels import fair_player, is_compiled, quick_verdicts, searcher

Result = TypeVar("Result")

INTERRUPTED = 130

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="DEALS",
        help="A deal number, a range such as 1-100, a deal's cards, or a file (- is standard "
        "input). A file has one of those on each line, or MinimalKlondike's or KSolve's digits, "
        "or is a position from PySol, Freecell Solver or Solvitaire.\n\n"
        "A number is Kabal's own deal, not Greenfelt's or PySol's. FreeCell's are Microsoft's.",
    ),
]
GameOption = Annotated[
    str | None,
    typer.Option(help=f"{', '.join(GAMES)}. Default: the one that a file shows, or {GAMES[0]}."),
]
DrawOption = Annotated[int | None, typer.Option(help="1 or 3, in the Klondikes. Default: 1.")]
SuitsOption = Annotated[int | None, typer.Option(help="1, 2 or 4, in Spider. Default: 1.")]
PassesOption = Annotated[
    int | None,
    typer.Option(help="1 with --draw 1, or 3 with --draw 3, in Klondike. Default: no limit."),
]
GapsOption = Annotated[
    bool, typer.Option("--gaps", help="In Spider, a row may be dealt while a column is empty.")
]
JobsOption = Annotated[int, typer.Option(min=0, help="Cores to use; 0 is all of them.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def chosen_game(game: str | None, **settings: int | None) -> GameChoice:
    """Check the options that name a game."""
    try:
        rules = GameChoice(game, settings).rules
    except KabalError as error:
        fail(str(error), 2)
    return GameChoice(None if game is None else rules.game, settings)


def compile_once(entries: Entries, choice: GameChoice, *parts: Part, surveys: bool = False) -> None:
    """Load the kernels, so that they are on disk before any worker looks, and explain a wait."""
    for rules, part in product(_rules_needed(entries, choice), parts):
        if not is_compiled(rules, part, surveys=surveys):
            what = "solver" if part == "search" else "hints"
            typer.echo(f"Compiling the {what}. This happens once, in about 30 seconds.", err=True)
        with _leaving_at_ctrl_c():
            (searcher if part == "search" else fair_player)(rules)
            if surveys:
                quick_verdicts(rules)


def _rules_needed(entries: Entries, choice: GameChoice) -> set[Rules]:
    """A file may tell its own game, and nobody should wait for a compiler to hear of a typo."""
    needed = {choice.rules} if entries.total != len(entries.firsts) else set()
    for entry in entries.firsts:
        with suppress(KabalError):
            needed.add(choice.start(entry.text).rules)
    return needed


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
    work: Callable[[Position], Result], entries: Entries, choice: GameChoice, jobs: int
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

    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A file's name may be in any script.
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
                print(complaint(f"{entry.place}: {outcome}"), file=sys.stderr)
            else:
                yield entry, outcome
    if bad_lines:
        raise typer.Exit(1)
