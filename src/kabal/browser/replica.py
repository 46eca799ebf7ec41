"""Keeps a device's saves in step with a server's. docs/sync.md has the rules.

The server takes only what follows from its own copy, so every conflict is settled here, in one
transaction. That is why a request can be lost, late or doubled without harm.
"""

import json
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from kabal.app.clock import Clock
from kabal.app.exchange import GAMES_PER_PAGE, LARGEST_OFFER_KB
from kabal.app.options import Options, change_options, parse_options, spelt_out
from kabal.app.reading import ShapeError, read
from kabal.app.saves import Place, TableRecord
from kabal.app.versions import Version
from kabal.browser.game_copies import GameCopies
from kabal.browser.progress_copies import offer_progress, take_in_progress
from kabal.browser.rows import GAME, OPTIONS, SHELF, RowSaves
from kabal.browser.table_copies import TableCopies

# What the server replays without calling on a worker.
_PAGE_BYTES = 30_000
_LARGEST_GAME = (LARGEST_OFFER_KB - 100) * 1000
_OPTIONS_BEFORE_THE_NOTE = """deals live_light scoring show_clock running_total send_safe_cards
    left_handed large_faces sounds theme language"""
# Whose saves these are, and the stamps up to which their games and their progress are fetched.
_PLACE = "([0-9A-Za-z]{1,64}) ([0-9]{1,15}) ([0-9]{1,15})"

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Outcome:
    """What came of an exchange."""

    again: bool
    """There is more to send or fetch at once."""
    changed: bool
    """The page may be showing something that is out of date."""


class Replica:
    """Call `request`, post it, and give the answer to `take_in`, each in a transaction."""

    def __init__(self, saves: RowSaves, clock: Clock) -> None:
        self._saves = saves
        self._tables = TableCopies(saves)
        self._games = GameCopies(saves, clock, self._tables)

    @property
    def has_news(self) -> bool:
        """Whether anything has changed that the server has not answered for."""
        return bool(self._saves.unsent)

    def request(self) -> Json:
        """Return an `Offer` as plain data, with two more fields that only `take_in` reads."""
        saves = self._saves
        if saves.note("turn") is None:
            saves.save_note("turn", secrets.token_hex(8))
        player, since, progress_since = self._place()
        # A device that does not know whose it is could bring a deleted player's games back.
        # One that is behind fetches first, as the server may well have its games already.
        may_offer = player and not saves.note("behind")
        games, more = self._page() if may_offer else ({}, self.has_news)
        progress, more_progress = offer_progress(saves) if may_offer else ({}, False)
        shelves = saves.shelves().items()
        return {
            "format": 1,
            "player": player,
            "since": since,
            "games": games,
            "tables": self._tables.offer(games),
            "shelves": {name: it._asdict() for name, it in shelves if SHELF + name in saves.unsent},
            "options": self._offer_options(),
            "progress": progress,
            "progress_since": progress_since,
            "turn": saves.note("turn"),
            "more": more or more_progress,
        }

    def take_in(self, request: Json, reply: Json) -> Outcome:
        """Apply the server's answer to a request."""
        saves = self._saves
        # An answer to a later request has come first, so this one may be out of date.
        if request["turn"] != saves.note("turn"):
            return Outcome(again=True, changed=False)
        if reply["deleted"]:
            saves.clear()
            return Outcome(again=True, changed=True)
        before = saves.changes
        if reply["afresh"]:
            self._start_afresh(reply)
            request = request | {"games": {}, "tables": {}, "options": {}, "progress": {}}
        again = self._take_games(request["games"], reply)
        if not reply["more"]:
            # Moves made since the request count too.
            for record in saves.games([table.game_id for table in saves.tables().values()]):
                self._games.version(record.id)
            tables = {game: TableRecord(**table) for game, table in reply["tables"].items()}
            again |= self._tables.take_in(tables, reply["refused"])
        self._take_shelves({name: Place(**place) for name, place in reply["shelves"].items()})
        self._take_options(request["options"], reply["options"])
        take_in_progress(saves, request["progress"], reply["progress"])
        saves.save_note("turn", secrets.token_hex(8))
        saves.save_note("place", f"{reply['player']} {reply['since']} {reply['progress_since']}")
        saves.save_note("behind", "yes" if reply["more"] else None)
        again |= reply["more"] or request["more"] or (reply["afresh"] and self.has_news)
        return Outcome(again, changed=saves.changes != before)

    def _place(self) -> tuple[str | None, int, int]:
        place = re.fullmatch(_PLACE, self._saves.note("place") or "")
        return (place[1], int(place[2]), int(place[3])) if place else (None, 0, 0)

    def _page(self) -> tuple[Json, bool]:
        """Pick the games to send, first those that a changed table needs."""
        unsent = sorted(
            key.removeprefix(GAME) for key in self._saves.unsent if key.startswith(GAME)
        )
        waiting = dict.fromkeys(self._tables.games_to_offer() + unsent)
        page: Json = {}
        size = 0
        for game_id in waiting:
            game = self._games.version(game_id).plain()
            if (length := len(json.dumps(game))) > _LARGEST_GAME:
                # Only damage is this large. The server refuses the empty one in its place.
                game, length = {}, 0
            size += length
            if page and (size > _PAGE_BYTES or len(page) == GAMES_PER_PAGE):
                break
            page[game_id] = game
        return page, any(game_id not in page for game_id in unsent)

    def _start_afresh(self, reply: Json) -> None:
        """The server has another player for this cookie, or has lost ground: offer it all."""
        saves = self._saves
        for key in saves.travelling():
            saves.mark(key, saves.agreed(key), is_sent=False)
        if reply["options"] == vars(Options()):
            saves.mark(OPTIONS, None, is_sent=False)

    def _take_games(self, offered: Json, reply: Json) -> bool:
        again = False
        for game_id in reply["refused"]:
            again |= self._games.refused(game_id)
        # The server leaves out the games that it now has just as they were offered.
        kept = {key: game for key, game in offered.items() if key not in reply["refused"]}
        for game_id, game in (kept | reply["games"]).items():
            with suppress(ShapeError):
                theirs = read(Version, game, ignore_unknown=True)
                again |= self._games.take_in(theirs, is_echo=game_id not in reply["games"])
        return again

    def _take_shelves(self, theirs: dict[str, Place]) -> None:
        mine = self._saves.shelves()
        for name, place in theirs.items():
            if name not in mine or mine[name][::-1] < place[::-1]:
                self._saves.save_shelf(name, place)
        for name, place in self._saves.shelves().items():
            self._saves.mark(SHELF + name, None, is_sent=theirs.get(name) == place)

    def _offer_options(self) -> Json:
        changed = self._changed_options()
        if changed:
            # They stay changed even if set back, since the server may have taken them.
            self._agree(self._agreed_options() | dict.fromkeys(changed), is_sent=False)
        return changed

    def _take_options(self, offered: Json, theirs: Json) -> None:
        later = dict(self._changed_options().items() - offered.items())
        options = vars(read(Options, theirs | later, ignore_unknown=True))
        change_options(self._saves, options)
        self._agree(theirs, is_sent=options.items() <= theirs.items())

    def _agree(self, options: Json, *, is_sent: bool) -> None:
        self._saves.mark(OPTIONS, options, is_sent=is_sent)
        self._saves.save_note("options", " ".join(vars(Options())))

    def _changed_options(self) -> Json:
        agreed, options = self._agreed_options(), vars(parse_options(self._saves.options()))
        return {name: value for name, value in options.items() if value != agreed[name]}

    def _agreed_options(self) -> Json:
        """What the device did not know then, or had as a default, it never stored or changed."""
        agreed, usual = self._saves.agreed(OPTIONS), vars(Options())
        known = (self._saves.note("options") or _OPTIONS_BEFORE_THE_NOTE).split()
        pairs = agreed.items() if isinstance(agreed, dict) else ()
        chosen = {name: it for name, it in pairs if name in known and it != usual.get(name)}
        return usual | spelt_out(chosen)
