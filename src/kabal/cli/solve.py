"""`kabal solve` and `kabal survey`."""

import json
from collections import Counter
from dataclasses import asdict, replace
from functools import partial
from typing import Annotated

import typer

from kabal.cli.answers import answer, as_json_lines, as_texts
from kabal.cli.deal_input import (
    DrawOption,
    GameOption,
    GapsOption,
    JobsOption,
    JsonOption,
    PassesOption,
    Sources,
    SuitsOption,
    chosen_game,
    compile_once,
    ending_cleanly,
    reported,
    results,
)
from kabal.cli.failure import fail
from kabal.cli.move_text import parse_moves
from kabal.cli.sources import read_entries
from kabal.engine.errors import KabalError
from kabal.engine.notation import Move
from kabal.solver.batch import each_verdict
from kabal.solver.budget import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, SURVEY_SECONDS, Budget, Verdict
from kabal.solver.survey import Survey

Seconds = Annotated[float | None, typer.Option(help="CPU time for each deal.", show_default=False)]
Nodes = Annotated[
    int | None, typer.Option(help="Positions for each deal. Alone, it gives repeatable answers.")
]
Memory = Annotated[int, typer.Option(metavar="MB", help="The most that one search may use.")]
Shortest = Annotated[
    bool,
    typer.Option(
        "--shortest", help="Spend the time on shortening the win, and say if that is proved."
    ),
]
After = Annotated[
    list[str] | None,
    typer.Option(
        metavar="MOVES", help='Play these first, as in "draw w-t3 t2-t5:3".', show_default=False
    ),
]


def solve(  # noqa: PLR0913
    deals: Sources,
    *,
    game: GameOption = None,
    draw: DrawOption = None,
    suits: SuitsOption = None,
    passes: PassesOption = None,
    gaps: GapsOption = False,
    after: After = None,
    shortest: Shortest = False,
    seconds: Seconds = None,
    nodes: Nodes = None,
    memory: Memory = DEFAULT_MEMORY_MB,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Decide whether deals can be won, seeing every card. Each gets 10 seconds by default."""
    choice = chosen_game(game, draw=draw, suits=suits, passes=passes, gaps=int(gaps))
    choice = replace(choice, after=_moves(after))
    budget = replace(_budget(seconds, nodes, memory, DEFAULT_SECONDS), shortest=shortest)
    with ending_cleanly():
        entries = read_entries(deals)
        compile_once(entries, choice, "search")
        answers = results(partial(answer, budget, worded=not as_json), entries, choice, jobs)
        for text in (as_json_lines if as_json else as_texts)(answers, shortest=shortest):
            print(text, flush=True)


def survey(  # noqa: PLR0913
    deals: Sources,
    *,
    game: GameOption = None,
    draw: DrawOption = None,
    suits: SuitsOption = None,
    passes: PassesOption = None,
    gaps: GapsOption = False,
    seconds: Seconds = None,
    nodes: Nodes = None,
    memory: Memory = DEFAULT_MEMORY_MB,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Report the winnable share of deals, such as 1-1000. Each gets 1 second by default."""
    choice = chosen_game(game, draw=draw, suits=suits, passes=passes, gaps=int(gaps))
    budget = _budget(seconds, nodes, memory, SURVEY_SECONDS)
    counts: Counter[Verdict] = Counter()
    with ending_cleanly():
        entries = read_entries(deals)
        compile_once(entries, choice, "search", surveys=True)
        try:
            for _, verdict in reported(partial(each_verdict, budget), entries, choice, jobs):
                counts[verdict] += 1
        finally:
            # After Ctrl-C, the deals so far are still a fair sample.
            if counts:
                print(_report(Survey.of(counts.elements()), as_json=as_json))


def _budget(seconds: float | None, nodes: int | None, memory: int, usual: float) -> Budget:
    try:
        return Budget.checked(seconds, nodes, memory, usual)
    except ValueError as error:
        fail(str(error), 2)


def _moves(texts: list[str] | None) -> tuple[Move, ...]:
    try:
        return parse_moves(" ".join(texts or ()))
    except KabalError as error:
        fail(f"--after: {error}", 2)


def _report(found: Survey, *, as_json: bool) -> str:
    if as_json:
        derived = {"deals": found.deals, "share": found.share, "interval": found.interval}
        return json.dumps({**asdict(found), **derived})
    low, high = (f"{100 * share:.3f} %" for share in found.share)
    share = f"{low} if the unknown are lost, {high} if they are won" if found.unknown else low
    return (
        f"{found.deals:,} deals: {found.winnable:,} winnable, {found.unwinnable:,} unwinnable, "
        f"{found.unknown:,} unknown\n"
        f"Winnable share: {share}\n"
        f"95 % interval: {100 * found.interval[0]:.3f} to {100 * found.interval[1]:.3f} %"
    )
