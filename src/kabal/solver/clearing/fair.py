"""Plays from the seen cards, by comparing moves in sampled worlds. docs/clearing.md has more."""

from math import sqrt

from kabal.engine.legality import legal_moves
from kabal.engine.moves import apply
from kabal.engine.notation import DRAW, STOCK, WASTE, Move
from kabal.engine.position import Position
from kabal.solver.budget import SMALL_MEMORY_MB, Budget
from kabal.solver.clearing import search
from kabal.solver.clearing.sampling import play_worlds
from kabal.solver.clearing.worlds import Worlds

ENTRIES = (*search.ENTRIES, play_worlds)

_ENDGAME = Budget(nodes=2_000_000, memory_mb=SMALL_MEMORY_MB, shortens=False)
_LAST_LINE = Budget(nodes=20_000, memory_mb=SMALL_MEMORY_MB)
_ROUNDS_IN_PAIRS = (32, 64, 128, 256)
_ROUNDS_IN_CHAINS = (128, 256, 512, 1024, 2048)
"""How many worlds have been played after each round."""
_DOUBT = 0.6
"""About two standard deviations of the difference between two moves in one world."""
_COST_OF_A_DRAW = 0.004
"""A player wonders at a hint that passes a move by, so it needs a real lead."""


def plan(position: Position, stock_seen: bool) -> list[Move]:
    """Return moves that end by showing an unseen card, or in a win, or else that clear the most."""
    if _is_all_seen(position, stock_seen):
        return search.search(position, _ENDGAME).moves or search.furthest_line(position, _LAST_LINE)
    moves: list[Move] = []
    while options := _options(position):
        moves.append(_best(position, stock_seen, options) if options[1:] else options[0])
        before, position = position, apply(position, moves[-1])
        shows_stock = not stock_seen and position.stock != before.stock
        if position.is_won or shows_stock or position.hidden != before.hidden:
            break
    return moves


def chance(position: Position, stock_seen: bool, samples: int, seed: int) -> float:
    """Return the share of sampled worlds that a hastier player wins, without peeking."""
    if _is_all_seen(position, stock_seen):
        return float(search.search(position, _ENDGAME).verdict == "winnable")
    return Worlds(position, stock_seen).wins(range(seed * samples, (seed + 1) * samples)) / samples


def _is_all_seen(position: Position, stock_seen: bool) -> bool:
    return (stock_seen or not position.face_down(STOCK)) and not any(position.hidden)


def _options(position: Position) -> list[Move]:
    """List the moves that are worth comparing. Of two that do as well, the first reads better."""
    moves = legal_moves(position)
    if goal := position.rules.pairs_to:
        # A king is never better left. The stock's is listed first, and goes last.
        if kings := [move for move in moves if move.target == goal]:
            return kings[-1:]
        # Each pair is listed both ways round.
        order = [pile.name for pile in position.rules.sources].index
        moves = [it for it in moves if it == DRAW or order(it.source) < order(it.target)]
    elif not position.stock:
        # However small the chance is, it lies in turning a card.
        moves = [move for move in moves if _leads_to_a_card(position, move)] or moves
    return sorted(moves, key=lambda move: (move == DRAW, move.source == STOCK, WASTE in move))


def _leads_to_a_card(position: Position, move: Move) -> bool:
    after = apply(position, move)
    return after.hidden != position.hidden or any(
        _leads_to_a_card(after, following) for following in legal_moves(after)
    )


def _best(position: Position, stock_seen: bool, options: list[Move]) -> Move:
    """Try all moves in the same worlds, and drop those that are clearly behind after each round."""
    worlds, totals, played = Worlds(position, stock_seen), dict.fromkeys(options, 0.0), 0
    for count in _ROUNDS_IN_PAIRS if position.rules.pairs_to else _ROUNDS_IN_CHAINS:
        for move, score in zip(options, worlds.scores(options, range(played, count)), strict=True):
            totals[move] += score - _COST_OF_A_DRAW * (count - played) * (move == DRAW)
        least = max(totals[move] for move in options) - _DOUBT * sqrt(count)
        options, played = [move for move in options if totals[move] >= least], count
        if len(options) == 1:
            break
    return max(options, key=totals.__getitem__)
