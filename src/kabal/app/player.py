"""The application's front door: requests in, replies out.

>>> from kabal.app.memory import MemorySaves
>>> player = Player(MemorySaves())
>>> player.open("spider", OpenGame(query="suits=2&deal=7")).state.settings
{'suits': 2}
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count, repeat
from urllib.parse import parse_qsl

from kabal.app import daily, export_file, playing, sharing, vegas
from kabal.app.clock import Clock
from kabal.app.coaching import note_peek
from kabal.app.export_file import Download, PlayerData
from kabal.app.links import Link
from kabal.app.merging import Merge, Merged
from kabal.app.options import Options, change_options, parse_options
from kabal.app.progress import merge_progress
from kabal.app.records import Loaded, for_sorting, is_sound
from kabal.app.replies import Reply
from kabal.app.requests import Batch, ChooseScoring, NewGame, OpenGame, ResumeGame, Shared, Watched
from kabal.app.saves import GameRecord, Saves
from kabal.app.statistics import Statistics, statistics_of
from kabal.app.table import Table
from kabal.app.victory import Victory, victory_of
from kabal.engine.errors import KabalError
from kabal.games import GAMES, rules_for


@dataclass(frozen=True)
class Player:
    """All that one player can do. A refusal is a `KabalError`, for the host to explain."""

    saves: Saves
    clock: Clock = field(default_factory=Clock)
    cache: dict[str, Loaded] = field(default_factory=dict)
    """The game last replayed at each table. A host that keeps it makes moves cheaper."""

    @property
    def options(self) -> Options:
        """The player's options."""
        return parse_options(self.saves.options())

    def table(self, game: str) -> Table:
        """Return the table for a game."""
        return Table(self.saves, self.clock, self.cache, rules_for(game).game)

    def link(self, game: str, query: str, *, at_table: bool = False) -> Link:
        """Read a link's query."""
        parameters = parse_qsl(query, keep_blank_values=True)
        return Link.parse(game, parameters, self.clock, at_table=at_table)

    def last_game(self) -> str:
        """Name the game that was played last, or else the first of all."""
        games = {
            table.game_id: game for game, table in self.saves.tables().items() if game in GAMES
        }
        records = sorted(self.saves.games(games), key=lambda each: for_sorting(each.played_at))
        return games[records[-1].id] if records else GAMES[0]

    def open(self, game: str, request: OpenGame) -> Reply[KabalError]:
        """Resume the game in progress, or start the one that a link asks for."""
        table, link = self.table(game), self.link(game, request.query)
        return replace(table.told(table.open(link)), challenge=link.challenge)

    def commands(self, game: str, batch: Batch) -> Reply[KabalError]:
        """Apply commands once and in order. A refused one changes nothing, and gets a message."""
        return playing.apply_batch(self.table(game), batch)

    def new(self, game: str, request: NewGame) -> Reply[KabalError]:
        """Deal a new game, or the same deal again."""
        table, link = self.table(game), self.link(game, request.query, at_table=True)
        return table.told(table.new_game(link, request.replaces, replay=request.replay))

    def resume(self, game: str, request: ResumeGame) -> Reply[KabalError]:
        """Put an earlier game back on the table."""
        table = self.table(game)
        return table.told(table.resume(request.game_id, request.replaces))

    def take_up(self, game: str, game_id: str, *, replay: bool) -> None:
        """Put a game from the history on the table. The next `open` tells what made way."""
        table = self.table(game)
        (table.replay if replay else table.resume)(game_id)

    def share(self, game: str, what: Shared = "deal", game_id: str | None = None) -> str:
        """Return the path of a link to a game's deal, its result or all of it."""
        return sharing.path_to(self.table(game), what, game_id)

    def watched(self, game: str, request: Watched) -> None:
        """Count it as help that the player has seen a game's deal played."""
        table = self.table(game)
        note_peek(table, table.find(request.game_id))

    def set_options(self, changes: Mapping[str, object]) -> Options:
        """Change the options that are given. A chosen scoring replaces any that links gave."""
        options = change_options(self.saves, changes)
        if "scoring" in changes:
            for record in self.saves.games([it.game_id for it in self.saves.tables().values()]):
                if record.scoring not in {None, "vegas"}:
                    self.saves.change_game(record.id, {"scoring": None})
        return options

    def scoring(self, game: str, request: ChooseScoring) -> Reply[KabalError]:
        """Take up Vegas scoring at a table, with a new deal if it needs one, or leave it."""
        table = self.table(game)
        current = table.current()
        if current.record.id != request.replaces:
            return replace(table.reply(current), stale=True, set_aside=None)
        if request.scoring != "vegas":
            self.saves.change_game(current.record.id, {"scoring": None})
            self.set_options({"scoring": request.scoring})
        link = "scoring=vegas" if request.scoring == "vegas" else ""
        return self.open(game, OpenGame(query=link))

    def total(self, game: str) -> vegas.RunningTotal:
        """Return the running total of Vegas scoring."""
        return vegas.running_total(self.saves, self.table(game).current().record)

    def reset_total(self, game: str) -> vegas.RunningTotal:
        """Start the running total at zero."""
        vegas.reset(self.saves, self.clock, self.table(game).game)
        return self.total(game)

    def victory(self, game: str, game_id: str) -> Victory:
        """Say what was special about a win."""
        table = self.table(game)
        return victory_of(table, table.find(game_id))

    def statistics(self, game: str, query: str = "") -> Statistics:
        """Count the games. The query may name a variant and a `page`."""
        page = dict(parse_qsl(query)).get("page", "")
        return statistics_of(self.table(game), self.link(game, query), page)

    def days(self, today: str | None = None) -> daily.RunOfDays:
        """Count the run of days on which a deal of the day is won. A server is told the date."""
        return daily.run_of_days(self.saves, self.clock.on(today).today())

    def calendar(self, today: str | None = None) -> daily.Calendar:
        """Return the results of the deals of the day, likewise."""
        return daily.calendar_of(self.saves, self.clock.on(today).today())

    def data(self) -> PlayerData:
        """Read all that is stored."""
        games = sorted(self.saves.games(), key=lambda each: (for_sorting(each.created_at), each.id))
        on_table = {game: table.game_id for game, table in self.saves.tables().items()}
        return PlayerData(
            self.options, games, on_table, self.saves.shelves(), self.saves.progress()
        )

    def export_data(self) -> Download:
        """Give all that is stored as a file. A server does these steps one at a time."""
        data = self.data()
        lines = list(map(export_file.spell, data.games, repeat(data.on_table)))
        return export_file.write(data, lines, self.clock.today())

    def import_data(self, content: bytes) -> Merged:
        """Add an exported file, likewise. Nothing is written until all of it is checked."""
        data = export_file.parse(content)
        games = list(map(export_file.vet, data.games, count(1)))
        merge = Merge.of(self.saves.games(), games)
        merge.damaged = {record for record in merge.in_doubt if not is_sound(record)}
        return self.finish_import(merge, games, data)

    def finish_import(self, merge: Merge, last: list[GameRecord], data: PlayerData) -> Merged:
        """Add the last of a file's games, with its progress, tables, shelves and options."""
        merge_progress(self.saves, data.progress)
        merge.add_last(self.saves, self.clock, last, data.on_table, data.shelves)
        change_options(self.saves, vars(data.options))
        return merge.counts
