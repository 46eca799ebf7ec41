"""PySol's and Freecell Solver's boards: a column on each line, and a heading for other piles."""

import re

from kabal.engine.cards import is_card_like, split_words
from kabal.engine.errors import DealError, KabalError, quoted
from kabal.engine.position import Pile
from kabal.formats.board import (
    LONGEST_BOARD,
    Board,
    check_length,
    foundations_of,
    read_card,
    unknown_shape,
    up_to,
)
from kabal.formats.lists import without_comment

_HEADINGS = {
    "": "column",
    **dict.fromkeys(("talon", "stock"), "stock"),
    "waste": "waste",
    **dict.fromkeys(("freecells", "fc", "cells"), "cells"),
    **dict.fromkeys(("foundations", "founds", "found"), "foundations"),
}
_EMPTY = "-"
_HEIGHT = re.compile(r"([CDHS])-(\w+)", re.IGNORECASE)
# No game's columns are all as long as this at once.
_SHORTEST_ROW = 8


def read(text: str) -> Board:
    """Read a board, or a deal that runs on over several lines."""
    board, faults = Board(), []
    kinds: list[str] = []
    lines = [line.strip() for line in text[:LONGEST_BOARD].splitlines()]
    for number, line in enumerate(lines, 1):
        if not line and kinds:
            board.blanks.append(len(board.columns))
        elif content := without_comment(line, signs=False):
            try:
                kinds.append(_read_line(board, content, kinds))
            except KabalError as error:
                faults.append((f"Line {number}: {error}", _is_foreign(content)))
    if 2 * sum(is_foreign for _, is_foreign in faults) >= len(kinds) + len(faults) > 0:
        raise unknown_shape(faults[0][0])
    check_length(text)
    if faults:
        raise DealError("{fault}", fault=faults[0][0])
    board.is_bare = set(kinds) == {"column"} and not any(board.hidden)
    if board.is_bare:
        *rows, last = map(len, board.columns)
        is_wrapped = len(set(rows)) == 1 and 0 < last <= rows[0] and ":" not in text
        board.is_in_dealing_order = is_wrapped or min(rows, default=0) >= _SHORTEST_ROW
    return board


def _parts(line: str) -> tuple[str | None, list[str]]:
    heading, _, cards = line.rpartition(":")
    return _HEADINGS.get(heading.replace(" ", "").lower()), split_words(cards)


def _is_foreign(line: str) -> bool:
    """Whether a line is no pile at all, as opposed to one with a mistake in it."""
    kind, words = _parts(line)
    return kind is None or (
        kind == "column" and not all(is_card_like(w.strip("<>")) for w in words)
    )


def _read_line(board: Board, line: str, earlier: list[str]) -> str:
    """Put a line's cards on the board, and return which kind of pile it is."""
    kind, words = _parts(line)
    if kind is None:
        raise DealError(
            "“{heading}:” is not one of Talon:, Waste:, Foundations: and Freecells:.",
            heading=quoted(line.rpartition(":")[0]),
        )
    if kind == "column":
        cards = _cards(words)
        board.add_column(cards, [word.startswith("<") for word in words if word != _EMPTY])
    elif kind in earlier:
        raise DealError("A file holds one position, and this line begins another.")
    elif kind == "stock":
        board.stock = _cards(words)[::-1]
    elif kind == "waste":
        board.waste = _cards(words)
    elif kind == "cells":
        board.cells = [_cards([word]) for word in words]
    elif any(map(_HEIGHT.fullmatch, words)):
        board.foundations = list(map(_foundation, words))
    else:
        board.foundations = foundations_of(_cards(words))
    return kind


def _cards(words: list[str]) -> Pile:
    return tuple(read_card(word.strip("<>") or word) for word in words if word != _EMPTY)


def _foundation(word: str) -> Pile:
    """Read ``H-5``, or ``H-0`` for none."""
    if (match := _HEIGHT.fullmatch(word)) is None:
        raise DealError("“{word}” is not a foundation, such as H-5.", word=quoted(word))
    suit, rank = match.groups()
    return () if rank == "0" else up_to(read_card(rank + suit))
