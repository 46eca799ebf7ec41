"""What `kabal solve` prints about a deal."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kabal.cli.move_text import in_words
from kabal.cli.sources import Entry
from kabal.engine.deals import parse_deal_number
from kabal.engine.errors import KabalError
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.engine.shuffle import shuffled
from kabal.formats import is_board
from kabal.games import KINDS, variant
from kabal.solver.budget import Budget
from kabal.solver.solving import Solution, solve_position


class Answer(NamedTuple):
    """A solution, with what only the worker that had the position can say about it."""

    solution: Solution
    variant: str
    steps: list[str]


def answer(budget: Budget, position: Position, *, worded: bool) -> Answer:
    """Solve a position, and put the win in words if it is to be read."""
    solution = solve_position(position, budget)
    steps = in_words(position, solution.moves) if worded else []
    return Answer(solution, position.rules.key, steps)


def as_json_lines(answers: Iterable[tuple[Entry, Answer]], *, shortest: bool) -> Iterator[str]:
    """Yield an object for each deal."""
    for entry, (solution, key, _) in answers:
        moves = [str(move) for move in solution.moves]
        fields = {"verdict": solution.verdict, "moves": moves, "nodes": solution.nodes}
        proof = {"shortest": solution.shortest} if shortest else {}
        told = {"variant": key} if is_board(entry.text) else {}
        yield json.dumps({**fields, "ms": solution.ms, **proof, **entry.fields, **told})


def as_texts(answers: Iterable[tuple[Entry, Answer]], *, shortest: bool) -> Iterator[str]:
    """Yield a text for each deal. What is taken for granted is said again only if it changes."""
    said = ""
    for entry, (solution, key, steps) in answers:
        assumed = _assumptions(entry, variant(key))
        notes = [assumed if assumed != said else "", _remark(solution, shortest=shortest)]
        yield "\n  ".join([f"{entry}: {_outcome(solution)}", *filter(None, notes), *steps])
        said = assumed


def _remark(solution: Solution, *, shortest: bool) -> str:
    if solution.verdict == "unknown":
        return "The search reached its limit. More --seconds, --nodes or --memory may decide it."
    if not solution.moves:
        return "The game is won already." if solution.verdict == "winnable" else ""
    if solution.shortest:
        return "This is proved to be a shortest win."
    if shortest:
        return "This is the shortest win that was found. A shorter one may exist."
    return "Add --shortest to look for a shorter win."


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
