"""Spells a game's moves in letters and digits, for a link. The spelling is public, and fixed.

It rests on the names of the piles and on where the cards lie, never on which moves are legal.
docs/review.md describes it.

>>> import kabal
>>> game = kabal.deal("klondike", 1).play("draw")
>>> read_moves(game.deal, spell_moves(game)).moves
[<Move draw>]
"""

import re
import string
import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from kabal.engine.cards import spell_cards
from kabal.engine.deals import Deal
from kabal.engine.errors import N_, IllegalMoveError, KabalError
from kabal.engine.moves import apply
from kabal.engine.notation import COLUMN, DRAW, Move, pile_index
from kabal.engine.position import Position
from kabal.play.game import Frame, Game

T = TypeVar("T")

MOST_LINKED_MOVES = 2000
_LONGEST_CODE = 5000
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_CHECK_DIGITS = 4
_ROWS = "swtcf"
_NO_OR_YES = False, True


class DamagedLinkError(KabalError):
    """A link to a game that is not as it was made."""

    def __init__(self) -> None:
        super().__init__(N_("This link has been cut short or changed. Ask for it again."))


def spell_moves(game: Game) -> str:
    """Write the moves that stand, as one number whose every place is a choice among a few."""
    moves, position = game.moves, game.deal.start()
    if len(moves) > MOST_LINKED_MOVES:
        raise _too_long()
    number, unit = 0, 1

    def write(choice: T, choices: Sequence[T]) -> T:
        nonlocal number, unit
        number += unit * choices.index(choice)
        unit *= len(choices)
        return choice

    def piles_like(names: Iterable[str]) -> list[str]:
        used = {name[0] for name in names}
        return _piles(position, [row for row in _ROWS if write(row in used, _NO_OR_YES)])

    transfers = [move for move in moves if move != DRAW]
    write(len(moves), range(MOST_LINKED_MOVES + 1))
    has_draws = write(DRAW in moves, _NO_OR_YES)
    sources = piles_like(move.source for move in transfers)
    targets = piles_like(move.target for move in transfers)
    for move in moves:
        if not (has_draws and write(move == DRAW, _NO_OR_YES)):
            write(move.source, sources)
            write(move.target, targets)
            write(move.size, _sizes(position, move.source, move.target))
        position = apply(position, move)
    return _checked(game.deal, _in_digits(number))


def read_moves(deal: Deal, text: str) -> Game:
    """Replay what `spell_moves` wrote, a move to a step. Blanks and punctuation are passed over."""
    code = re.sub(f"[^{_DIGITS}]", "", text)
    if len(code) > _LONGEST_CODE:
        raise _too_long()
    digits, number = code[_CHECK_DIGITS:], 0
    if code != _checked(deal, digits):
        raise DamagedLinkError
    for digit in reversed(digits):
        number = number * len(_DIGITS) + _DIGITS.index(digit)

    def read(choices: Sequence[T]) -> T:
        nonlocal number
        if not choices:
            raise DamagedLinkError
        number, index = divmod(number, len(choices))
        return choices[index]

    try:
        game = _replay(deal, read)
    except IllegalMoveError as error:
        raise DamagedLinkError from error
    if number:
        raise DamagedLinkError
    return game


def _replay(deal: Deal, read: Callable[[Sequence[Any]], Any]) -> Game:
    frames = [Frame.at(deal.start())]
    count, has_draws = read(range(MOST_LINKED_MOVES + 1)), read(_NO_OR_YES)
    sources = _piles(frames[0].position, [row for row in _ROWS if read(_NO_OR_YES)])
    targets = _piles(frames[0].position, [row for row in _ROWS if read(_NO_OR_YES)])
    for _ in range(count):
        move = DRAW
        if not (has_draws and read(_NO_OR_YES)):
            source, target = read(sources), read(targets)
            move = Move(source, target, read(_sizes(frames[-1].position, source, target)))
        frames.append(frames[-1].after([move]))
    return Game(deal, tuple(frames), count)


def _piles(position: Position, rows: list[str]) -> list[str]:
    names = sorted(position.rules.pile, key=pile_index)
    return [name for row in rows for name in names if name[0] == row]


def _sizes(position: Position, source: str, target: str) -> Sequence[int]:
    """Only runs between columns are longer than a card, and the card that they go on tells."""
    lifted, base = position.pile(source), position.pile(target)
    if not source[0] == target[0] == COLUMN or len(lifted) <= 1:
        return [1]
    return [base[-1].rank - lifted[-1].rank] if base else range(1, len(lifted) + 1)


def _in_digits(number: int) -> str:
    """The lowest digit comes first."""
    digits = []
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits.append(_DIGITS[digit])
    return "".join(digits)


def _checked(deal: Deal, digits: str) -> str:
    checksum = zlib.crc32(f"{deal.rules.key} {spell_cards(deal.cards)} {digits}".encode())
    return _in_digits(checksum).ljust(_CHECK_DIGITS, "0")[:_CHECK_DIGITS] + digits


def _too_long() -> KabalError:
    return KabalError(
        N_("A link can hold a game of at most {limit} moves."), limit=MOST_LINKED_MOVES
    )
