"""`kabal solve` and `kabal survey`."""

import json
from collections import Counter
from dataclasses import asdict
from functools import partial
from typing import Annotated

import typer

from kabal.cli.deal_input import (
    DrawOption,
    Entry,
    GameOption,
    JobsOption,
    JsonOption,
    PassesOption,
    Sources,
    SuitsOption,
    chosen_game,
    compile_once,
    ending_cleanly,
    read_entries,
    reported,
    results,
    with_moves,
)
from kabal.cli.failure import fail
from kabal.solver.batch import each_verdict, solve_deal
from kabal.solver.budget import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, SURVEY_SECONDS, Budget, Verdict
from kabal.solver.solving import Solution
from kabal.solver.survey import Survey

Seconds = Annotated[float | None, typer.Option(help="CPU time for each deal.", show_default=False)]
Nodes = Annotated[
    int | None, typer.Option(help="Positions for each deal. Alone, it gives repeatable answers.")
]
Memory = Annotated[int, typer.Option(metavar="MB", help="The most that one search may use.")]


def solve(  # noqa: PLR0913
    deals: Sources,
    *,
    game: GameOption = "klondike",
    draw: DrawOption = None,
    suits: SuitsOption = None,
    passes: PassesOption = None,
    seconds: Seconds = None,
    nodes: Nodes = None,
    memory: Memory = DEFAULT_MEMORY_MB,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Decide whether deals can be won, seeing every card. Each gets 10 seconds by default."""
    choice = chosen_game(game, draw=draw, suits=suits, passes=passes)
    budget = _budget(seconds, nodes, memory, DEFAULT_SECONDS)
    with ending_cleanly():
        entries = read_entries(deals)
        compile_once(choice.rules, "search")
        for entry, solution in results(partial(solve_deal, budget), entries, choice, jobs):
            print((_as_json if as_json else _as_text)(entry, solution), flush=True)


def survey(  # noqa: PLR0913
    deals: Sources,
    *,
    game: GameOption = "klondike",
    draw: DrawOption = None,
    suits: SuitsOption = None,
    passes: PassesOption = None,
    seconds: Seconds = None,
    nodes: Nodes = None,
    memory: Memory = DEFAULT_MEMORY_MB,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Report the winnable share of deals, such as 1-1000. Each gets 1 second by default."""
    choice = chosen_game(game, draw=draw, suits=suits, passes=passes)
    budget = _budget(seconds, nodes, memory, SURVEY_SECONDS)
    counts: Counter[Verdict] = Counter()
    with ending_cleanly():
        entries = read_entries(deals)
        compile_once(choice.rules, "search")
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


def _as_json(entry: Entry, solution: Solution) -> str:
    moves = [str(move) for move in solution.moves]
    fields = {"verdict": solution.verdict, "moves": moves, "nodes": solution.nodes}
    return json.dumps({**fields, "ms": solution.ms, **entry.fields})


def _as_text(entry: Entry, solution: Solution) -> str:
    length = f" in {len(solution.moves)} moves" if solution.moves else ""
    effort = f"{solution.nodes:,} positions, {solution.ms:,.1f} ms"
    return with_moves(f"{entry}: {solution.verdict}{length} ({effort})", solution.moves)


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
