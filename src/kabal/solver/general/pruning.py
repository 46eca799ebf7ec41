"""Leaves out moves that seldom help. Nothing here is proved, so no "unwinnable" rests on it."""

from kabal.solver.general.board import (
    FIRST_FOUNDATION,
    STOCK,
    Board,
    columns_keep_places,
    top_of,
)
from kabal.solver.general.game import Game
from kabal.solver.general.moves import CLICK, Moves, card_moved, parts_of
from kabal.solver.jit import kernel, wide


@kernel
def keep_promising(game: Game, board: Board, moves: Moves, count: int) -> int:
    """Keep those of the listed moves that are worth trying, and return their number."""
    next_up = kept = wide(0)
    for foundation in range(game.foundations):
        next_up |= 16 << board.tops[foundation]
    first_gap = 0
    while first_gap < STOCK and board.size[first_gap]:
        first_gap += 1
    for index in range(count):
        move = moves[index]
        source, target, _ = parts_of(move)
        if target >= FIRST_FOUNDATION:
            spoils_draws = source == STOCK and (game.draw > 1 or game.draws_are_dear > 0)
            if not spoils_draws and _is_spare(game, card_moved(board, move), next_up):
                moves[0] = move
                return 1
        elif move != CLICK and _is_idle(game, board, move, next_up, first_gap):
            continue
        moves[kept] = move
        kept += 1
    return kept


@kernel
def _is_spare(game: Game, card: int, next_up: int) -> bool:
    """Whether a card's twin, and every card that could lie on it, can go up as well."""
    rivals = game.takes[card] >> 4 | 1 << card >> 4
    return not next_up & _with_lower(rivals)


@kernel
def _with_lower(cards: int) -> int:
    """Add to a set of cards all lower ones of their suits."""
    for shift in (4, 8, 16, 32):
        cards |= cards >> shift
    return cards


@kernel
def _is_idle(game: Game, board: Board, move: int, next_up: int, first_gap: int) -> bool:
    """Whether a move to a column is unlikely to open anything."""
    source, target, place = parts_of(move)
    card, to_gap = card_moved(board, move), board.size[target] == 0
    must_fill = to_gap and columns_keep_places(game, board)
    if to_gap and not must_fill and target != first_gap:
        return True
    if source >= FIRST_FOUNDATION:
        return _is_spare(game, card, next_up)
    if source == STOCK:
        return False
    if place == 0:
        return bool(to_gap)
    under = board.cards[source][place - 1]
    if place == board.hidden[source] or not game.joins[under] >> card & 1:
        return False
    # The move splits a run.
    if game.leaving_run:
        return not (must_fill or game.joins[top_of(board, target)] >> card & 1)
    return not (next_up >> under & 1 or game.runs_need_room)
