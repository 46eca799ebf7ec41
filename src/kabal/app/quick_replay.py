"""Checks a game that a device sends again and again, by replaying only the moves that are new."""

import hashlib
import threading
from collections import OrderedDict
from functools import lru_cache

from kabal.app.records import deal_of
from kabal.app.saves import GameRecord
from kabal.app.versions import deal_in
from kabal.app.vetting import check_figures
from kabal.engine.cards import spell_cards
from kabal.engine.deals import Deal
from kabal.engine.errors import KabalError
from kabal.engine.moves import apply
from kabal.engine.notation import Move
from kabal.engine.position import Position
from kabal.games import variant

# About 20 MB.
_MOST_GAMES = 10_000
# By a game's id: how much of its steps was replayed, a digest of that and the deal, and the result.
_reached: OrderedDict[str, tuple[int, bytes, Position]] = OrderedDict()
_lock = threading.Lock()


def work_in(record: GameRecord) -> int:
    """Count the bytes that `is_playable` would have to go through."""
    done, position = _head_start(record)
    return len(record.steps) - done + (0 if position else len(record.cards))


def is_playable(record: GameRecord) -> bool:
    """Whether a record of sound shape is what the engine would write for a real game."""
    done, position = _head_start(record)
    try:
        if position is None:
            deal = _deal_of(record)
            if spell_cards(deal.cards) != record.cards:
                return False
            position = deal.start()
        check_figures(record, position.rules)
        if rest := record.steps[done:]:
            for word in rest[1 if done else 0 :].replace(";", " ").split(" "):
                position = apply(position, _move(word))
    except KabalError:
        return False
    with _lock:
        _reached[record.id] = len(record.steps), _digest(record, len(record.steps)), position
        _reached.move_to_end(record.id)
        if len(_reached) > _MOST_GAMES:
            _reached.popitem(last=False)
    return record.cursor <= record.steps.count(";") + bool(record.steps)


def _deal_of(record: GameRecord) -> Deal:
    if record.number is None:
        return deal_of(record)
    return Deal.numbered(variant(record.variant), record.number)


def _head_start(record: GameRecord) -> tuple[int, Position | None]:
    done, digest, position = _reached.get(record.id, (0, b"", None))
    ends_a_move = not done or record.steps[done : done + 1] in "; "
    return (done, position) if ends_a_move and digest == _digest(record, done) else (0, None)


def _digest(record: GameRecord, length: int) -> bytes:
    return hashlib.sha256(repr((deal_in(record), record.steps[:length])).encode()).digest()


@lru_cache(maxsize=4096)
def _move(word: str) -> Move:
    if str(move := Move.parse(word)) != word:
        raise KabalError(word)
    return move
