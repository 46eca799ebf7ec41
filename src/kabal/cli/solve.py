"""`kabal solve` and `kabal survey`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from functools import partial
from itertools import starmap
from typing import Annotated, NamedTuple

import typer

from kabal.cli.deal_input import (
    DrawOption,
    GameOption,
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
from kabal.cli.move_text import in_words, parse_moves
from kabal.cli.sources import Entry, read_entries
from kabal.engine.deals import parse_deal_number
from kabal.engine.errors import KabalError
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.engine.shuffle import shuffled
from kabal.formats import is_board
from kabal.games import KINDS, variant
from kabal.solver.batch import each_verdict
from kabal.solver.budget import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, SURVEY_SECONDS, Budget, Verdict
from kabal.solver.solving import Solution, solve_position
from kabal.solver.survey import Survey

Seconds = Annotated[float | None, typer.Option(help="CPU time for each deal.", show_default=False)]
Nodes = Annotated[
    int | None, typer.Option(help="Positions for each deal. Alone, it gives repeatable answers.")
]
Memory = Annotated[int, typer.Option(metavar="MB", help="The most that one search may use.")]
After = Annotated[
    str,
    typer.Option(
        metavar="MOVES", help='Play these first, as in "draw w-t3 t2-t5:3".', show_default=False
    ),
]


class _Answer(NamedTuple):
    solution: Solution
    variant: str
    steps: list[str]
    """The win in words."""


def solve(  # noqa: PLR0913
    deals: Sources,
    *,
    game: GameOption = None,
    draw: DrawOption = None,
    suits: SuitsOption = None,
    passes: PassesOption = None,
    after: After = "",
    seconds: Seconds = None,
    nodes: Nodes = None,
    memory: Memory = DEFAULT_MEMORY_MB,
    jobs: JobsOption = 1,
    as_json: JsonOption = False,
) -> None:
    """Decide whether deals can be won, seeing every card. Each gets 10 seconds by default."""
    choice = replace(chosen_game(game, draw=draw, suits=suits, passes=passes), after=_moves(after))
    budget = _budget(seconds, nodes, memory, DEFAULT_SECONDS)
    with ending_cleanly():
        entries = read_entries(deals)
        compile_once(entries, choice, "search")
        answers = results(partial(_answer, budget, worded=not as_json), entries, choice, jobs)
        for text in starmap(_as_json, answers) if as_json else _as_texts(answers):
            print(text, flush=True)


def survey(  # noqa: PLR0913
    deals: Sources,
    *,
    game: GameOption = None,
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
        compile_once(entries, choice, "search")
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


def _moves(text: str) -> tuple[Move, ...]:
    try:
        return parse_moves(text)
    except KabalError as error:
        fail(f"--after: {error}", 2)


def _answer(budget: Budget, position: Position, *, worded: bool) -> _Answer:
    solution = solve_position(position, budget)
    steps = in_words(position, solution.moves) if worded else []
    return _Answer(solution, position.rules.key, steps)


def _as_json(entry: Entry, answer: _Answer) -> str:
    solution = answer.solution
    moves = [str(move) for move in solution.moves]
    fields = {"verdict": solution.verdict, "moves": moves, "nodes": solution.nodes}
    told = {"variant": answer.variant} if is_board(entry.text) else {}
    return json.dumps({**fields, "ms": solution.ms, **entry.fields, **told})


def _as_texts(answers: Iterable[tuple[Entry, _Answer]]) -> Iterator[str]:
    """What was taken for granted is said once, and again when it changes."""
    said = ""
    for entry, (solution, key, steps) in answers:
        assumed = _assumptions(entry, variant(key))
        notes = [assumed] if assumed != said else []
        yield "\n  ".join([f"{entry}: {_outcome(solution)}", *notes, *steps])
        said = assumed


def _outcome(solution: Solution) -> str:
    count = len(solution.moves)
    length = f" in {count} move{'s' * (count > 1)}" if count else ""
    return f"{solution.verdict}{length} ({solution.nodes:,} positions, {solution.ms:,.1f} ms)"


def _assumptions(entry: Entry, rules: Rules) -> str:
    """Name the rules that were played by, and whose deal a number is."""
    kind, pack = KINDS[rules.game], rules.pack()
    game = ", ".join([kind.title, *map(str.lower, kind.choices_in(rules))])
    try:
        number = parse_deal_number(entry.text)
    except KabalError:
        return f"{game}."
    if kind.numbered_by and rules.shuffle(pack, number) != shuffled(pack, number):
        return f"{game}. The number is {kind.numbered_by}'s deal."
    return f"{game}. The number is Kabal's own deal, not Greenfelt's or PySol's."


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
