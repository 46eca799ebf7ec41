"""Decides which game is on a player's table: resumed, dealt anew, replayed or taken back."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace

from kabal.app.clock import Clock
from kabal.app.dealing import next_deal
from kabal.app.links import Link
from kabal.app.options import Options, change_options, parse_options
from kabal.app.records import (
    Loaded,
    game_name,
    is_helped,
    is_sound,
    load,
    new_record,
    undamaged,
    update_game,
)
from kabal.app.replies import Reply, reply_of
from kabal.app.saves import Saves
from kabal.app.swapping import LASTING_NOTICES, NOTICES, news_of, put_on_table
from kabal.engine.deals import Deal
from kabal.engine.errors import N_, KabalError
from kabal.engine.rules import Rules
from kabal.engine.scoring import Scoring
from kabal.games import KINDS, rules_for
from kabal.play.assist import can_finish
from kabal.play.game import Game

logger = logging.getLogger(__name__)


class NoSuchGameError(KabalError):
    """A game that does not exist, or that is another player's."""


@dataclass(frozen=True)
class Table:
    """One player's table for one game, such as Spider. `Player.table` gives it."""

    saves: Saves
    clock: Clock
    cache: dict[str, Loaded]
    game: str

    @property
    def options(self) -> Options:
        """The player's options."""
        return parse_options(self.saves.options())

    def in_play(self) -> Loaded | None:
        """Return the game on the table, unless there is none or it is damaged."""
        if record := self.saves.on_table(self.game):
            try:
                return self.remember(load(record, self.cache.get(self.game)))
            except KabalError as error:
                logger.warning("Game %s is damaged: %s", record.id, error)
        return None

    def current(self) -> Loaded:
        """Return the game on the table, dealing one if there is none."""
        return self.in_play() or self._follow(Link(self.game), None)

    def find(self, game_id: str) -> Loaded:
        """Load one of the player's games of this kind."""
        for record in self.saves.games([game_id]):
            if game_name(record) == self.game:
                return self.remember(load(record, self.cache.get(self.game)))
        raise NoSuchGameError(N_("You have no such game."))

    def remember(self, loaded: Loaded) -> Loaded:
        """Keep a replayed game for the next request."""
        self.cache[self.game] = loaded
        return loaded

    def open(self, link: Link) -> Reply[KabalError]:
        """Resume the game on the table if it is what the link asks for, or else start that."""
        current = self.in_play()
        if current is None or not _is_asked_for(current, link):
            current = self._follow(link, current)
        record = current.record._replace(
            played_at=self.clock.after(current.record.played_at),
            scoring=link.scoring or current.record.scoring,
        )
        update_game(self.saves, current.record, record)
        if link.language:
            change_options(self.saves, {"language": link.language})
        return self.reply(self.remember(Loaded(record, current.game)))

    def new_game(self, link: Link, replaces: str, *, replay: bool = False) -> Reply[KabalError]:
        """Replace the game that the player is looking at, by the same deal or another."""
        current = self.current()
        if current.record.id != replaces:
            # The answer to this very request may have been lost, and with it the way back.
            way_back = any(
                left.revision != 0 and left.won_at is None and is_sound(left)
                for left in self.saves.games([replaces])
            )
            return replace(
                self.reply(current), stale=True, set_aside=replaces if way_back else None
            )
        return self.replay(replaces) if replay else self.reply(self._follow(link, current))

    def replay(self, game_id: str) -> Reply[KabalError]:
        """Deal the cards of one of the player's games again."""
        record, game = self.find(game_id)
        return self.reply(self._start(game.deal, record.day, record.scoring, self.in_play()))

    def resume(self, game_id: str, replaces: str | None = None) -> Reply[KabalError]:
        """Put one of the player's earlier games back on the table."""
        wanted = self.find(game_id)
        current = self.in_play() if replaces is None else self.current()
        if current and replaces not in {None, current.record.id}:
            return replace(self.reply(current), stale=current.record.id != game_id)
        return self.reply(self._put(wanted, current))

    def reply(self, current: Loaded, *, with_previous: bool = True) -> Reply[KabalError]:
        """Describe the game on the table, with what the page has yet to be told."""
        news = news_of(self.saves, self.game, current.record)
        messages = [KabalError(NOTICES[news.notice])] if news.notice in NOTICES else []
        helped = is_helped(self.saves, current)
        reply = reply_of(
            current, self.options, messages, helped=helped, with_previous=with_previous
        )
        return replace(reply, set_aside=news.set_aside)

    def told(self, reply: Reply[KabalError]) -> Reply[KabalError]:
        """Note that a reply goes to the table's page, so that its news is not repeated."""
        if reply.set_aside or reply.messages:
            news = self.saves.tables()[self.game]
            self.saves.save_table(self.game, news._replace(set_aside=None, notice=None))
        return reply

    def with_lasting_news(self, reply: Reply[KabalError]) -> Reply[KabalError]:
        """Add what an exchange with another host has left for the page to be told."""
        news = self.saves.tables().get(self.game)
        if news is None or news.notice not in LASTING_NOTICES:
            return reply
        messages = [*reply.messages, KabalError(LASTING_NOTICES[news.notice])]
        return self.told(replace(reply, messages=messages, set_aside=news.set_aside))

    def _follow(self, link: Link, previous: Loaded | None) -> Loaded:
        """Start what a link asks for. A deal of the day that is under way is taken up again."""
        rules = link.rules(previous.game.deal.rules if previous else rules_for(self.game))
        if link.day and (begun := self._unfinished_daily(rules, link.day)):
            with suppress(KabalError):
                return self._put(self.find(begun), previous)
        deal = link.deal(rules) or next_deal(self.saves, self.options, rules, _certain(previous))
        return self._start(deal, link.day, link.scoring or _kept(previous, rules), previous)

    def _unfinished_daily(self, rules: Rules, day: str) -> str | None:
        tries = [game for game in self.saves.history(rules.key, having="day") if game.day == day]
        last = max(undamaged(tries), key=lambda game: game.played_at, default=None)
        return last.id if last and last.won_at is None else None

    def _start(
        self, deal: Deal, day: str | None, scoring: Scoring | None, previous: Loaded | None
    ) -> Loaded:
        record = new_record(deal, self.clock.now())._replace(day=day, scoring=scoring)
        self.saves.add_games([record])
        return self._put(Loaded(record, Game.start(deal)), previous)

    def _put(self, loaded: Loaded, previous: Loaded | None) -> Loaded:
        record = put_on_table(self.saves, self.clock, loaded.record, previous)
        return self.remember(Loaded(record, loaded.game))


def _certain(previous: Loaded | None) -> str | None:
    """Name the game that is being left, if the leaving will make it a win."""
    is_certain = previous and previous.record.won_at is None and can_finish(previous.game.frame)
    return previous.record.id if previous and is_certain else None


def _kept(previous: Loaded | None, rules: Rules) -> Scoring | None:
    """Vegas scoring stays at a table as the draw does, while the rules allow it."""
    was_vegas = previous and previous.record.scoring == "vegas"
    return "vegas" if was_vegas and rules in KINDS[rules.game].vegas else None


def _is_asked_for(current: Loaded, link: Link) -> bool:
    record, game = current
    rules = link.rules(game.deal.rules)
    deal = link.deal(rules)
    is_other_deal = deal is not None and (deal != game.deal or game.is_won)
    return not is_other_deal and rules == game.deal.rules and link.day in {None, record.day}
