"""What makes a position a puzzle. Mining and checking both go through `prove`."""

from kabal.engine.notation import DRAW, WASTE, Move
from kabal.engine.position import Position
from kabal.puzzles.goals import PLAYED_OUT, Goal, Theme
from kabal.puzzles.puzzle import Puzzle
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.solving import solve_position
from tools.puzzles.fitness import Proof, UnfitError, require, require_wrong_starts, touches_hidden
from tools.puzzles.grading import grade, is_plain, obvious
from tools.puzzles.graph import Graph
from tools.puzzles.last_pass import prove_played_out
from tools.puzzles.search import Node, Search, Step, TooLargeError, steps_from

FEWEST_MOVES, MOST_MOVES = 3, 6
_MOST_EXPANDED = 250
_MOST_HARMLESS_TABLES = 40
_MOST_CARDS_TO_DRAW = 18
_SOLVER_NODES = 10_000


def covered_waste(position: Position) -> int:
    """Count the cards of the waste that do not show."""
    waste = position.rules.pile.get(WASTE)
    return max(0, len(position.waste) - waste.fan_size) if waste else 0


def suits_theme(theme: Theme, position: Position) -> bool:
    """Whether the goal makes sense here, and can be said without a footnote."""
    match theme:
        case "turn":
            return any(position.hidden)
        case "gap" | "up":
            return any(position.columns)
        case "run":
            return position.rules.whole_runs_leave
        case "only":
            # From an empty stock, drawing always comes round to the same cards again.
            most = _MOST_CARDS_TO_DRAW if position.rules.redeal else 0
            return any(position.hidden) and not position.stock and len(position.waste) <= most
        case "most" | "remove" | "row" | "peak" | "win":
            return not position.may_turn_over


def prove(goal: Goal, graph: Graph | None = None, *, easy_too: bool = True) -> Proof:
    """Search a goal's table completely, and grade it. Raise `UnfitError` if it is no puzzle."""
    require(suits_theme(goal.theme, goal.start), "the theme does not suit it")
    try:
        if goal.theme in PLAYED_OUT:
            return prove_played_out(goal, graph or Graph())
        search = Search(goal, _MOST_EXPANDED)
        return _prove_only_move(search) if goal.theme == "only" else _prove_goal(search, easy_too)
    except TooLargeError:
        raise UnfitError("the search is too large") from None


def check(puzzle: Puzzle) -> None:
    """Prove a listed puzzle again. Raise `UnfitError` unless all that is stored is found anew."""
    proof = prove(puzzle.goal)
    require(proof == (puzzle.line, puzzle.grade), f"the search now finds {proof}")


def winning_moves(position: Position) -> list[Move]:
    """Return a win that the engine has replayed, or no moves if the solver soon finds none."""
    budget = Budget(nodes=_SOLVER_NODES, memory_mb=SMALL_MEMORY_MB, shortens=False)
    return solve_position(position, budget).moves


def _shortest(search: Search, fewest: int = FEWEST_MOVES) -> int:
    moves = search.fewest(MOST_MOVES)
    if moves is None or moves < fewest:
        raise UnfitError("the answer is too short" if moves else "there is no short answer")
    return moves


def _prove_goal(search: Search, easy_too: bool) -> Proof:
    start, root, moves = search.start, search.root, _shortest(search)
    require(not covered_waste(start), "the waste has cards that do not show")
    tempting = obvious(root, search.steps(root))
    fails = not is_plain(search, moves) and not any(
        search.reaches(to, moves - 1) for to in tempting
    )
    require(fails or easy_too, "the first move is obvious")
    for _, position, move, _ in search.answer_steps(moves):
        require(not touches_hidden(start, position, move), "an answer needs luck")
    starts = {to for _, to in search.steps(root)} - {root}
    require_wrong_starts(len(starts), sum(search.reaches(to, moves - 1) for to in starts))
    return Proof(tuple(search.line(start, moves)), grade(search, moves, obvious_fails=fails))


def _prove_only_move(search: Search) -> Proof:
    """All moves but one leave no way to turn a card, and so lose whatever is hidden."""
    root = search.root
    deciding = [(step, to) for step, to in search.steps(root) if not step.is_harmless]
    require(len({to for _, to in deciding}) > 1, "too few moves fail")
    key = _only_living(search, deciding)
    moves = _shortest(search, fewest=2)
    require(search.reaches(search.node(key.after), moves - 1), "a harmless move is quicker")
    won_from: dict[Node, Position] = {}
    for step in _deciding_steps(search):
        if step.essence == key.essence:
            won_from[search.node(step.after)] = step.after
        else:
            require(search.is_lost(search.node(step.after)), "another move may win")
    for position in won_from.values():
        require(winning_moves(position), "the move is not proved to win")
    line = (*[DRAW] * key.draws, key.move, *search.line(key.after, moves - 1))
    fails = won_from.keys().isdisjoint(obvious(root, deciding))
    return Proof(line, grade(search, moves, obvious_fails=fails))


def _only_living(search: Search, deciding: list[tuple[Step, Node]]) -> Step:
    living: list[Step] = []
    # A glance at each move spares most positions the long searches.
    for moves in range(MOST_MOVES):
        living = [step for step, to in deciding if search.reaches(to, moves)]
        require(len({step.essence for step in living}) < 2, "another move may win")
        require(not living or moves, "the answer is too short")
    require(living, "there is no short answer")
    return living[0]


def _deciding_steps(search: Search) -> list[Step]:
    """List every step that the judge ends a try at, whatever harmless moves come first."""
    tables, seen, deciding = [search.start], {_serials(search.start)}, []
    for position in tables:
        for step in steps_from(position, may_draw=search.may_draw):
            if not step.is_harmless:
                deciding.append(step)
            elif _serials(step.after) not in seen:
                seen.add(_serials(step.after))
                tables.append(step.after)
        require(len(tables) <= _MOST_HARMLESS_TABLES, "too many moves are harmless")
    return deciding


def _serials(position: Position) -> frozenset[tuple[int, ...]]:
    piles = (*position.columns, *position.foundations)
    return frozenset(tuple(card.serial for card in cards) for cards in piles)
