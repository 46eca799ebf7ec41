"""Solvitaire's JSON: each pile from the bottom, and a suit in lower case for a face-down card."""

import json

from kabal.engine.errors import DealError, quoted
from kabal.engine.position import Pile
from kabal.formats.board import (
    Board,
    check_length,
    foundations_of,
    read_card,
    unknown_shape,
    up_to,
)

COLUMNS = "tableau piles"
_KEYS = {COLUMNS, "stock", "waste", "cells", "foundations"}


def is_json(text: str) -> bool:
    """Whether a text is meant as JSON."""
    return text.lstrip().startswith(("{", "["))


def read(text: str) -> Board:
    """Read a deal or a position."""
    if COLUMNS not in text.lower():
        raise unknown_shape(f"It has no “{COLUMNS}”.")
    check_length(text)
    piles, board = _piles(text), Board()
    for column in _list(piles[COLUMNS], COLUMNS):
        words = _words(column, COLUMNS)
        board.add_column(_cards(words, COLUMNS), [word[-1].islower() for word in words])
    if "stock" in piles:
        board.stock = _cards(piles["stock"], "stock")
    board.waste = _cards(piles.get("waste", []), "waste")
    if cells := _list(piles.get("cells", []), "cells"):
        board.cells = [_cards(_as_pile(cell), "cells") for cell in cells]
    board.foundations = _foundations(_list(piles.get("foundations", []), "foundations"))
    return board


def _piles(text: str) -> dict[str, object]:
    try:
        piles = json.loads(text, object_hook=lambda read: {key.lower(): read[key] for key in read})
    except json.JSONDecodeError as error:
        message = "The JSON is broken at line {line}, column {column}: {cause}."
        raise DealError(message, line=error.lineno, column=error.colno, cause=error.msg) from None
    except (ValueError, RecursionError):
        piles = None
    if not isinstance(piles, dict) or COLUMNS not in piles:
        raise unknown_shape(f"It is not one object with “{COLUMNS}”.")
    if others := [key for key in piles if key not in _KEYS and piles[key]]:
        raise DealError("None of Kabal's games has a “{key}”.", key=quoted(others[0]))
    return piles


def _foundations(given: list[object]) -> list[Pile]:
    """Solvitaire's files have both a list of piles and one list of cards."""
    if all(isinstance(each, str) for each in given):
        return foundations_of(_cards(given, "foundations"))
    piles = (_cards(each, "foundations") for each in given)
    return [up_to(pile[0]) if len(pile) == 1 else pile for pile in piles]


def _as_pile(cell: object) -> object:
    return cell if isinstance(cell, list) else [cell] if cell else []


def _list(value: object, key: str) -> list[object]:
    if not isinstance(value, list):
        found = quoted(json.dumps(value))
        raise DealError("In “{key}”, {found} should be a list.", key=key, found=found)
    return value


def _words(value: object, key: str) -> list[str]:
    return [word for each in _list(value, key) if (word := str(each).strip())]


def _cards(value: object, key: str) -> Pile:
    return tuple(map(read_card, _words(value, key)))
