"""Decides which game is on a player's table: resumed, dealt anew, replayed or taken back."""

import contextlib
import logging
import time
from dataclasses import dataclass, field

from sqlalchemy import Connection

from kabal.engine.deals import Deal
from kabal.engine.errors import N_, KabalError
from kabal.engine.rules import Rules, rules_for
from kabal.play.game import Game
from kabal.service.dealing import next_deal
from kabal.service.links import Link
from kabal.service.options import Player
from kabal.service.records import GameCache, Loaded, new_record
from kabal.store import games
from kabal.store.history import unfinished_daily

logger = logging.getLogger(__name__)


class NoSuchGameError(KabalError):
    """A game that does not exist, or that is another player's."""


@dataclass(frozen=True)
class Outcome:
    """The game that is on the table after a request, and what the player should be told."""

    loaded: Loaded
    stale: bool = False
    """The request built on an older state than the stored one, and was not carried out."""
    set_aside: str | None = None
    """The unfinished game that had to leave the table."""
    messages: list[KabalError] = field(default_factory=list)


@dataclass(frozen=True)
class Seat:
    """One player's place at one kind of game, for the length of a request."""

    db: Connection
    cache: GameCache
    player: Player
    game: str

    def current(self) -> Outcome:
        """Return the game on the table, dealing one if there is none."""
        return self._current_or(None)

    def open(self, link: Link) -> Outcome:
        """Resume the game on the table if it is what the link asks for, or else start that."""
        outcome = self._current_or(link)
        record, game = outcome.loaded
        rules = link.rules(game.deal.rules)
        deal = link.deal(rules)
        is_other_deal = deal is not None and (deal != game.deal or game.is_won)
        if is_other_deal or rules != game.deal.rules or link.day not in {None, record.day}:
            return self._follow(link, rules, outcome.loaded)
        games.update_game(self.db, record, record._replace(played_at=time.time()))
        return outcome

    def new_game(self, link: Link, replaces: str, *, replay: bool = False) -> Outcome:
        """Replace the game that the player is looking at, by the same deal or another."""
        current = self.current().loaded
        if current.record.id != replaces:
            # The answer to this very wish may have been lost, and with it the way back.
            left = games.find_game(self.db, self.player.id, replaces)
            is_unfinished = left and left.revision != 0 and left.won_at is None
            return Outcome(current, stale=True, set_aside=replaces if is_unfinished else None)
        if replay:
            return self.replay(replaces)
        return self._follow(link, link.rules(current.game.deal.rules), current)

    def replay(self, game_id: str) -> Outcome:
        """Deal the cards of one of the player's games again."""
        record, game = self.find(game_id)
        return self._start(game.deal, record.day, self.current().loaded)

    def resume(self, game_id: str, replaces: str | None = None) -> Outcome:
        """Put one of the player's earlier games back on the table."""
        wanted, current = self.find(game_id), self.current().loaded
        if replaces not in {None, current.record.id}:
            return Outcome(current, stale=current.record.id != game_id)
        return self._seat(wanted, current)

    def find(self, game_id: str) -> Loaded:
        """Load one of the player's games of this kind."""
        record = games.find_game(self.db, self.player.id, game_id)
        if record is None or record.game != self.game:
            raise NoSuchGameError(N_("You have no such game."))
        return self.cache.load(record)

    def _current_or(self, link: Link | None) -> Outcome:
        messages = []
        if record := games.seated_game(self.db, self.player.id, self.game):
            try:
                return Outcome(self.cache.load(record))
            except KabalError as error:
                logger.warning("Game %s is damaged: %s", record.id, error)
                messages.append(KabalError(N_("The saved game was damaged, so here is a new one.")))
        link = link or Link.parse(self.game, [])
        started = self._follow(link, link.rules(rules_for(self.game)), None)
        return Outcome(started.loaded, messages=messages)

    def _follow(self, link: Link, rules: Rules, previous: Loaded | None) -> Outcome:
        """Start what a link asks for. A deal of the day that is under way is taken up again."""
        if link.day and (begun := unfinished_daily(self.db, self.player.id, rules, link.day)):
            with contextlib.suppress(KabalError):
                return self._seat(self.find(begun), previous)
        deal = link.deal(rules) or next_deal(self.db, self.player, rules)
        return self._start(deal, link.day, previous)

    def _start(self, deal: Deal, day: str | None, previous: Loaded | None) -> Outcome:
        record = new_record(self.player.id, deal, day)
        games.add_game(self.db, record)
        return self._seat(Loaded(record, Game.start(deal)), previous)

    def _seat(self, loaded: Loaded, previous: Loaded | None) -> Outcome:
        games.seat(self.db, loaded.record)
        if previous is None or previous.record.id == loaded.record.id:
            return Outcome(loaded)
        games.discard_if_unplayed(self.db, previous.record)
        unfinished = previous.record.revision > 0 and not previous.game.is_won
        return Outcome(loaded, set_aside=previous.record.id if unfinished else None)
