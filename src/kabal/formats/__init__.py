"""Reads deals and positions as Kabal and other programs write them."""

from kabal.engine.position import Position
from kabal.formats import digits, pysol, solvitaire
from kabal.formats.fitting import fitted, game_dealt_in_rows, runs_on
from kabal.formats.lists import deal_range
from kabal.games import GAMES, deal_of_cards, parse_deal, rules_for


def is_board(text: str) -> bool:
    """Whether a text is laid out pile by pile or row by row, and not as one line of a list."""
    return solvitaire.is_json(text) or len(text.strip().splitlines()) > 1


def read_position(text: str, game: str | None, **settings: int | None) -> Position:
    """Read a deal or a position. Without a `game`, it is the one that the text shows, or the first.

    >>> read_position("79", None).rules.key
    'klondike/draw1'
    """
    usual, text = game or GAMES[0], text.removeprefix("\ufeff")
    if digits.is_deal(text):
        return deal_of_cards(digits.read(text), usual, **settings).start()
    if not is_board(text):
        deal_range(text)  # Names what is wrong with a range that was not taken apart.
        return parse_deal(text, usual, **settings).start()
    board = solvitaire.read(text) if solvitaire.is_json(text) else pysol.read(text)
    if runs_on(board, rules_for(usual)):
        game = game or game_dealt_in_rows([*map(len, board.columns)]) or usual
        return deal_of_cards(board.cards, game, **settings).start()
    return fitted(board, game, settings)
