"""The legal moves, and what they do.

A move is one number: source pile, target pile, and the place in the source of the first card
that moves. Where the stock can be gone through again, drawing is no move of its own: any card
that drawing can reach is played directly.
"""

from typing import TypeAlias

from kabal.solver.general.board import FIRST_FOUNDATION, STOCK, Board, top_of
from kabal.solver.general.game import Game
from kabal.solver.jit import Numbers, kernel, wide

Moves: TypeAlias = Numbers

MOVE_BITS = 17
MOST_MOVES = 2048
"""More than every card to every pile."""
CLICK = STOCK | STOCK << 5
"""The move that draws or deals."""


@kernel
def parts_of(move: int) -> tuple[int, int, int]:
    """Return a move's source, target and place."""
    return move & 31, move >> 5 & 31, move >> 10


@kernel
def card_moved(board: Board, move: int) -> int:
    """Return the first card that a move takes."""
    source, _, place = parts_of(move)
    if source >= FIRST_FOUNDATION:
        return wide(board.tops[source - FIRST_FOUNDATION])
    return wide(board.cards[source][place])


@kernel
def run_start(game: Game, board: Board, column: int) -> int:
    """Return the place of the first card in the run that ends a column."""
    cards, place = board.cards, board.size[column] - 1
    while (
        place > board.hidden[column]
        and game.joins[cards[column][place - 1]] >> cards[column][place] & 1
    ):
        place -= 1
    return int(max(place, 0))


@kernel
def clicks_to_reach(game: Game, board: Board, place: int) -> int:
    """Count the draws that bring a card of the stock to the top of the waste; -1 if none do."""
    waste: int = board.waste
    size: int = board.size[STOCK]
    draw: int = game.draw
    wanted = place + 1
    if wanted >= waste and (wanted == size or (wanted - waste) % draw == 0):
        return (wanted - waste + draw - 1) // draw
    if wanted % draw == 0:
        return (size - waste + draw - 1) // draw + wanted // draw
    return -1


@kernel
def legal_moves(game: Game, board: Board, cards: int, moves: Moves) -> int:
    """List the click and the legal moves that these cards lead, and return their number.

    Where several foundations take a card, only the first is listed.
    """
    columns, sizes = game.columns, board.size
    wanted = gaps = in_columns = count = wide(0)
    for column in range(columns):
        wanted |= game.takes[top_of(board, column)]
        gaps += sizes[column] == 0
        in_columns += sizes[column]
    for foundation in range(game.foundations):
        wanted |= 16 << board.tops[foundation]
    for source in range(FIRST_FOUNDATION + game.foundations):
        first, end = _liftable(game, board, source)
        for place in range(first, end):
            lift = source | place << 10
            card = card_moved(board, lift)
            if not (wanted & cards) >> card & 1:
                continue
            if source == STOCK and clicks_to_reach(game, board, place) < 0:
                continue
            size = end - place if source < STOCK else 1
            count = _add_targets(game, board, lift, size, gaps, moves, count)
    may_click = game.draw > 0 or game.deals_onto_gaps > 0 or gaps == 0 or in_columns < columns
    if may_click and not game.redeal and board.waste < sizes[STOCK]:
        moves[count] = CLICK
        count += 1
    return count


@kernel
def _liftable(game: Game, board: Board, source: int) -> tuple[int, int]:
    """Return the range of a pile's places from which a move may start."""
    if source < STOCK:
        return run_start(game, board, source), wide(board.size[source])
    if source > STOCK:
        return 0, wide(board.tops[source - FIRST_FOUNDATION] >= 4)
    if game.redeal:
        return 0, wide(board.size[STOCK])
    return max(board.waste - 1, 0), wide(board.waste)


@kernel
def _add_targets(
    game: Game, board: Board, lift: int, size: int, gaps: int, moves: Moves, count: int
) -> int:
    source, card = parts_of(lift)[0], card_moved(board, lift)
    if size == 1 and source <= STOCK:
        for foundation in range(game.foundations):
            if board.tops[foundation] + 4 == card:
                moves[count] = lift | FIRST_FOUNDATION + foundation << 5
                count += 1
                break
    for column in range(game.columns):
        if column != source and game.takes[top_of(board, column)] >> card & 1:
            spare_gaps = gaps - (board.size[column] == 0)
            if not game.runs_need_room or size <= 1 << spare_gaps:
                moves[count] = lift | column << 5
                count += 1
    return count


@kernel
def play(game: Game, board: Board, move: int) -> None:
    """Make a legal move."""
    if move == CLICK:
        _click(game, board)
        return
    source, target, place = parts_of(move)
    cards, sizes, card = board.cards, board.size, card_moved(board, move)
    size = sizes[source] - place if source < STOCK else 1
    if target >= FIRST_FOUNDATION:
        board.tops[target - FIRST_FOUNDATION] = card
    else:
        cards[target][sizes[target]] = card
        for offset in range(1, size):
            cards[target][sizes[target] + offset] = cards[source][place + offset]
        sizes[target] += size
        _clear_finished_run(game, board, target)
    if source < STOCK:
        _cut(board, source, place)
    elif source == STOCK:
        sizes[STOCK] -= 1
        board.waste = place
        for later in range(place, sizes[STOCK]):
            cards[STOCK][later] = cards[STOCK][later + 1]
    else:
        board.tops[source - FIRST_FOUNDATION] -= 4


@kernel
def _click(game: Game, board: Board) -> None:
    cards, sizes = board.cards, board.size
    if game.draw:
        board.waste = min(board.waste + game.draw, sizes[STOCK])
        return
    dealt = min(game.columns, sizes[STOCK])
    for column in range(dealt):
        cards[column][sizes[column]] = cards[STOCK][column]
        sizes[column] += 1
        _clear_finished_run(game, board, column)
    sizes[STOCK] -= dealt
    for place in range(sizes[STOCK]):
        cards[STOCK][place] = cards[STOCK][place + dealt]


@kernel
def _clear_finished_run(game: Game, board: Board, column: int) -> None:
    if game.leaving_run and top_of(board, column) < 8:
        start = run_start(game, board, column)
        if board.size[column] - start == game.leaving_run:
            _cut(board, column, start)


@kernel
def _cut(board: Board, column: int, size: int) -> None:
    """Shorten a column, and turn a face-down card that comes free."""
    board.size[column] = size
    if size and board.hidden[column] == size:
        board.hidden[column] = size - 1
