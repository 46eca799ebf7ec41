"""Plays any game from the seen cards, by winning one world that agrees with them."""

from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, Move
from kabal.engine.position import Position
from kabal.play.assist import turns_a_card
from kabal.solver.budget import Budget
from kabal.solver.first_pass import first_pass_plan
from kabal.solver.general import search


def plan(position: Position, stock_seen: bool) -> list[Move]:
    """Return moves that end by showing an unseen card, or in a win. None if it finds none."""
    if position.rules.redeal and not stock_seen:
        return first_pass_plan(position)
    if moves := search.search(position, Budget(nodes=20_000)).moves:
        return moves
    legal = legal_moves(position)
    showing = [move for move in legal if move != DRAW and turns_a_card(position, move)]
    if showing or stock_seen:
        return showing[:1]
    if DRAW in legal:
        return [DRAW]
    for move in legal:
        if (after := apply(position, move)).columns.count(()) < position.columns.count(()):
            return [move, *plan(after, stock_seen)]
    return []


def chance(position: Position, stock_seen: bool, samples: int, seed: int) -> float:  # noqa: ARG001
    """Say whether a short search wins this one world."""
    return float(search.search(position, Budget(nodes=100 * samples)).verdict == "winnable")


warm_up = search.warm_up
