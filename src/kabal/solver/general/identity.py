"""Tells whether a board has been met before."""

from kabal.solver.general.board import STOCK, Board, columns_keep_places
from kabal.solver.general.game import Game
from kabal.solver.jit import kernel, wrapping

_ODD = 0x9E3779B97F4A7C15 - (1 << 64)


@kernel
def mix(value: int) -> int:
    """Hash a number to 48 bits."""
    product = wrapping(value, _ODD, 0)
    return wrapping(product ^ (product >> 32 & 0xFFFFFFFF), _ODD, 0) >> 16 & 0xFFFFFFFFFFFF


@kernel
def _telling_waste(game: Game, board: Board) -> int:
    """Return the waste's size, or 0 where a new pass brings the same cards within reach."""
    waste: int = board.waste
    if game.redeal and (waste % game.draw == 0 or waste == board.size[STOCK]):
        return 0
    return waste


@kernel
def fingerprint(game: Game, board: Board) -> int:
    """Hash a board to 48 bits, so that equivalent boards agree."""
    total, ordered = _telling_waste(game, board), columns_keep_places(game, board)
    # With a fixed count, the compiler would spend seconds on a copy of the loop for each pile.
    for index in range(game.columns + 1):
        pile = index if index < game.columns else STOCK
        name = pile + 1 if ordered or pile == STOCK else 0
        value = board.hidden[pile] + 128 * name
        for place in range(board.size[pile]):
            value = wrapping(value, _ODD, board.cards[pile][place])
        total += mix(value)
    return mix(total)


@kernel
def is_equivalent(game: Game, board: Board, other: Board) -> bool:
    """Whether two boards of one deal differ in nothing that matters, compared card by card."""
    ordered, matched = columns_keep_places(game, board), 0
    for index in range(game.columns + 1):
        pile = index if index < game.columns else STOCK
        size, before = board.size[pile], matched
        first, last = (pile, pile) if ordered or pile == STOCK else (0, game.columns - 1)
        for twin in range(first, last + 1):
            if matched >> twin & 1 or other.size[twin] != size:
                continue
            place = 0
            while place < size and board.cards[pile][place] == other.cards[twin][place]:
                place += 1
            if place == size and board.hidden[pile] == other.hidden[twin]:
                matched |= 1 << twin
                break
        if matched == before:
            return False
    return _telling_waste(game, board) == _telling_waste(game, other)
