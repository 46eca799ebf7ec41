"""Decides which game is on a player's table: resumed, dealt anew, replayed or taken back."""

import contextlib
import logging
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from kabal.app.dealing import next_deal
from kabal.app.links import Link
from kabal.app.options import Player
from kabal.app.records import GameCache, Loaded, is_sound, moment_after, new_record
from kabal.app.table import NOTICES, put_on_table
from kabal.engine.deals import Deal
from kabal.engine.errors import N_, KabalError
from kabal.engine.scoring import Scoring
from kabal.games import rules_for
from kabal.play.game import Game
from kabal.server.store import games
from kabal.server.store.history import is_helped, unfinished_daily
from kabal.server.store.seats import Arrival, arrival_of, save_arrival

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
    helped: bool = False


@dataclass(frozen=True)
class Seat:
    """One player's place at one kind of game, for the length of a request."""

    db: Connection
    cache: GameCache
    player: Player
    game: str

    def current(self) -> Loaded:
        """Return the game on the table, dealing one if there is none."""
        return self._on_table() or self._follow(Link.parse(self.game, []), None)

    def open(self, link: Link) -> Outcome:
        """Resume the game on the table if it is what the link asks for, or else start that."""
        current = self._on_table()
        if current is None or not _is_asked_for(current, link):
            current = self._follow(link, current)
        record = current.record._replace(
            played_at=moment_after(current.record.played_at),
            scoring=link.scoring or current.record.scoring,
        )
        games.update_game(self.db, current.record, record)
        return self.told(self.outcome(Loaded(record, current.game)))

    def new_game(self, link: Link, replaces: str, *, replay: bool = False) -> Outcome:
        """Replace the game that the player is looking at, by the same deal or another."""
        current = self.current()
        if current.record.id != replaces:
            # The answer to this very wish may have been lost, and with it the way back.
            left = games.find_game(self.db, self.player.id, replaces)
            way_back = left and left.revision != 0 and left.won_at is None and is_sound(left)
            outcome = self.outcome(current)
            return replace(outcome, stale=True, set_aside=replaces if way_back else None)
        return self.replay(replaces) if replay else self.outcome(self._follow(link, current))

    def replay(self, game_id: str) -> Outcome:
        """Deal the cards of one of the player's games again."""
        record, game = self.find(game_id)
        return self.outcome(self._start(game.deal, record.day, record.scoring, self._on_table()))

    def resume(self, game_id: str, replaces: str | None = None) -> Outcome:
        """Put one of the player's earlier games back on the table."""
        wanted = self.find(game_id)
        current = self._on_table() if replaces is None else self.current()
        if current and replaces not in {None, current.record.id}:
            return replace(self.outcome(current), stale=current.record.id != game_id)
        return self.outcome(self._seat(wanted, current))

    def outcome(self, current: Loaded) -> Outcome:
        """Describe the game on the table, with what the page has yet to be told."""
        arrival = arrival_of(self.db, current.record)
        notice = NOTICES.get(arrival.notice or "")
        return Outcome(
            current,
            set_aside=arrival.set_aside,
            messages=[KabalError(notice)] if notice else [],
            helped=is_helped(self.db, current.record),
        )

    def told(self, outcome: Outcome) -> Outcome:
        """Note that an outcome goes to the table's page, so that its news is not repeated."""
        if outcome.set_aside or outcome.messages:
            record = outcome.loaded.record
            save_arrival(self.db, record, Arrival(arrival_of(self.db, record).idle_since))
        return outcome

    def find(self, game_id: str) -> Loaded:
        """Load one of the player's games of this kind."""
        record = games.find_game(self.db, self.player.id, game_id)
        if record is None or record.game != self.game:
            raise NoSuchGameError(N_("You have no such game."))
        return self.cache.load(record)

    def _on_table(self) -> Loaded | None:
        if record := games.seated_game(self.db, self.player.id, self.game):
            try:
                return self.cache.load(record)
            except KabalError as error:
                logger.warning("Game %s is damaged: %s", record.id, error)
        return None

    def _follow(self, link: Link, previous: Loaded | None) -> Loaded:
        """Start what a link asks for. A deal of the day that is under way is taken up again."""
        rules = link.rules(previous.game.deal.rules if previous else rules_for(self.game))
        if link.day and (begun := unfinished_daily(self.db, self.player.id, rules, link.day)):
            with contextlib.suppress(KabalError):
                return self._seat(self.find(begun), previous)
        deal = link.deal(rules) or next_deal(self.db, self.player, rules)
        return self._start(deal, link.day, link.scoring, previous)

    def _start(
        self, deal: Deal, day: str | None, scoring: Scoring | None, previous: Loaded | None
    ) -> Loaded:
        record = new_record(self.player.id, deal, day)._replace(scoring=scoring)
        games.add_game(self.db, record)
        return self._seat(Loaded(record, Game.start(deal)), previous)

    def _seat(self, loaded: Loaded, previous: Loaded | None) -> Loaded:
        seated = put_on_table(self.db, loaded.record, previous)
        return self.cache.keep(Loaded(seated, loaded.game))


def _is_asked_for(current: Loaded, link: Link) -> bool:
    record, game = current
    rules = link.rules(game.deal.rules)
    deal = link.deal(rules)
    is_other_deal = deal is not None and (deal != game.deal or game.is_won)
    return not is_other_deal and rules == game.deal.rules and link.day in {None, record.day}
