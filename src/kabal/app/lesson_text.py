"""A lesson as it is stored: the deal and the moves up to a mistake, and what the review said.

It holds all that it needs, so nothing that happens to its game can change it. Reading it replays
the moves, so that no search is given a table that the rules could not have led to.
"""

import base64
import hashlib
import json
import zlib
from dataclasses import asdict
from typing import NamedTuple

from kabal.app.reading import read
from kabal.coach.moments import Moment
from kabal.engine.cards import parse_cards, spell_cards
from kabal.engine.deals import Deal
from kabal.engine.notation import Move
from kabal.games import variant
from kabal.play.game import Frame, Game, at_step

# In characters, so that a file cannot bring a lesson that takes long to replay or to explain.
_LONGEST_PATH, _LONGEST_ANSWER = 10_000, 1000
_KEY_LENGTH = 16


class Lesson(NamedTuple):
    """A mistake to try again."""

    key: str
    frame: Frame
    """The table before it."""
    moment: Moment


class _Stored(NamedTuple):
    path: str
    """As `path_to` spells it, packed: a game can have many hundred moves."""
    moment: Moment


def path_to(game: Game, step: int) -> str:
    """Spell how the table after a step came about."""
    moves = " ".join(map(str, at_step(game, step).moves))
    return ";".join([game.deal.rules.key, spell_cards(game.deal.cards), moves])


def key_of(path: str, move: str = "") -> str:
    """Name a move at the end of a path. It is the same in every try at the deal."""
    return hashlib.sha256(f"{path};{move}".encode()).hexdigest()[:_KEY_LENGTH]


def spell_lesson(path: str, moment: Moment) -> str:
    """Write what `read_lesson` reads."""
    packed = base64.b64encode(zlib.compress(path.encode())).decode()
    return json.dumps({"path": packed, "moment": asdict(moment)}, separators=(",", ":"))


def is_intact(key: str, text: str) -> bool:
    """Whether a text is the lesson of its key. This replays nothing."""
    return _unpacked(key, text) is not None


def read_lesson(key: str, text: str) -> Lesson | None:
    """Replay a lesson, or return None if it is damaged."""
    if (stored := _unpacked(key, text)) is None:
        return None
    path, moment = stored
    try:
        name, cards, moves = path.split(";")
        start = Game.start(Deal.of_cards(variant(name), parse_cards(cards))).frame
        frame = start.after(list(map(Move.parse, moves.split())))
        frame.after([moment.worse_move])
        frame.after(moment.better_moves)
    except ValueError:
        return None
    return Lesson(key, frame._replace(step=""), moment)


def _unpacked(key: str, text: str) -> _Stored | None:
    try:
        packed, moment = read(_Stored, json.loads(text), ignore_unknown=True)
        path = zlib.decompressobj().decompress(base64.b64decode(packed), _LONGEST_PATH).decode()
    except (ValueError, RecursionError, zlib.error):
        return None
    has_chances = all(0 <= each <= 1 for each in (moment.worse_chance, moment.better_chance))
    has_answer = 0 < len(moment.better.strip()) <= _LONGEST_ANSWER
    is_whole = key_of(path, moment.worse) == key and has_answer and has_chances
    return _Stored(path, moment) if is_whole and moment.is_lesson else None
