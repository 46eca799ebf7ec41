"""Turns stored rows into games and back."""

import secrets
import threading
import time
from collections import OrderedDict
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from kabal.engine.cards import parse_cards, spell_cards
from kabal.engine.deals import Deal
from kabal.engine.errors import N_, KabalError
from kabal.games import rules_for
from kabal.play.game import Frame, Game, spell_steps, with_steps
from kabal.server.store.games import EARLIEST_MOMENT, LATEST_MOMENT, GameRecord

# About 130 MB, for a thousand players. A game's deal weighs as much as some thirty frames.
_MOST_CACHED_FRAMES = 200_000
_FRAMES_PER_DEAL = 30
TICK = 0.001
_SOUND = TypeAdapter(GameRecord)


class Loaded(NamedTuple):
    """A row, and the game it spells."""

    record: GameRecord
    game: Game


def is_plausible(moment: float) -> bool:
    """Whether a clock that works could have said this."""
    return EARLIEST_MOMENT < moment < LATEST_MOMENT


def moment_after(last: float) -> float:
    """Return the time or, while the clock is plainly wrong, one that keeps events in order."""
    now = time.time()
    return now if is_plausible(now) else last + TICK


def new_record(player_id: str, deal: Deal, day: str | None = None) -> GameRecord:
    """Describe a game in which nothing has happened yet."""
    now = time.time()
    return GameRecord(
        id=secrets.token_hex(16),
        player_id=player_id,
        game=deal.rules.game,
        draw=deal.rules.draw,
        suits=deal.rules.suit_count,
        cards=spell_cards(deal.cards),
        number=deal.number,
        steps="",
        cursor=0,
        revision=0,
        last_batch="",
        elapsed_ms=0,
        created_at=now,
        played_at=now,
        day=day,
    )


def with_game(record: GameRecord, game: Game, batch_id: str = "") -> GameRecord:
    """Return a row's next revision."""
    return record._replace(
        steps=spell_steps(game),
        cursor=game.cursor,
        revision=record.revision + 1,
        last_batch=batch_id,
    )


def with_win(record: GameRecord, win: Frame) -> GameRecord:
    """Return a row with the figures of the win that was just played."""
    return record._replace(
        won_at=record.played_at,
        won_ms=record.elapsed_ms,
        won_moves=win.move_count,
        won_points=win.points,
    )


def checked(record: GameRecord) -> GameRecord:
    """Raise a `KabalError` if a row holds what its columns should not, as SQLite lets it."""
    try:
        return _SOUND.validate_python(record)
    except ValidationError as error:
        raise KabalError(N_("That saved game is damaged.")) from error


def deal_of(record: GameRecord) -> Deal:
    """Read a row's deal, checking its cards."""
    rules = rules_for(record.game, draw=record.draw, suits=record.suits)
    return Deal(rules, Deal.of_cards(rules, parse_cards(record.cards)).cards, record.number)


def replayed(record: GameRecord) -> Game:
    """Play a row's steps from the start."""
    return with_steps(Game.start(deal_of(record)), record.steps, record.cursor)


def is_sound(record: GameRecord) -> bool:
    """Whether a row replays."""
    try:
        replayed(checked(record))
    except KabalError:
        return False
    return True


class GameCache:
    """Remembers replayed games, so that a move costs the same however long the game is.

    The row always decides. The cache only saves replaying the steps that are unchanged. It holds
    one game for each seat, so it grows with the players and not with what they have played.
    """

    def __init__(self) -> None:
        self._entries: OrderedDict[tuple[str, str], Loaded] = OrderedDict()
        self._weight = 0
        self._lock = threading.Lock()

    def load(self, record: GameRecord) -> Loaded:
        """Replay a row through the engine, or raise a `KabalError` if it is damaged."""
        known = self._entries.get(_seat_of(checked(record)))
        if known is None or (known.record.id, known.record.cards) != (record.id, record.cards):
            base = Game.start(deal_of(record))
        elif (known.record.steps, known.record.cursor) == (record.steps, record.cursor):
            return Loaded(record, known.game)
        else:
            base = known.game
        return self.keep(Loaded(record, with_steps(base, record.steps, record.cursor)))

    def keep(self, loaded: Loaded) -> Loaded:
        """Remember a game, forgetting those that have been left alone longest."""
        with self._lock:
            if replaced := self._entries.pop(_seat_of(loaded.record), None):
                self._weight -= _weight_of(replaced)
            self._entries[_seat_of(loaded.record)] = loaded
            self._weight += _weight_of(loaded)
            while self._weight > _MOST_CACHED_FRAMES:
                self._weight -= _weight_of(self._entries.popitem(last=False)[1])
        return loaded


def _seat_of(record: GameRecord) -> tuple[str, str]:
    return record.player_id, record.game


def _weight_of(loaded: Loaded) -> int:
    return _FRAMES_PER_DEAL + len(loaded.game.frames)
