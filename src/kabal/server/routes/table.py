"""The JSON routes that the page talks to."""

from dataclasses import dataclass
from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import APIRouter, Path, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from kabal.app.batches import Batch, Identifier, apply_batch
from kabal.app.links import Link, link_to
from kabal.app.options import Options, Player, change_options
from kabal.app.seating import Outcome, Seat
from kabal.app.state import State, state_of
from kabal.engine.deals import LONGEST_DEAL_TEXT
from kabal.games import GAMES
from kabal.locale.translations import explain
from kabal.play.view import TableView, view_table
from kabal.server.http.language import browser_language
from kabal.server.http.visitor import address_for_others, database, required_player, seated, welcome
from kabal.server.store.games import follow_scoring_option

router = APIRouter(prefix="/api")

GameName = Annotated[str, Path(json_schema_extra={"enum": list(GAMES)})]


class Opening(BaseModel):
    """A wish for a game, spelled as a link's query: ``draw=3&deal=7``."""

    model_config = ConfigDict(extra="forbid")

    query: str = Field(default="", max_length=LONGEST_DEAL_TEXT)

    def link(self, game: str) -> Link:
        """Read the query."""
        return Link.parse(game, parse_qsl(self.query, keep_blank_values=True))


class Replacement(Opening):
    """A wish for another game than the one on the table."""

    replaces: Identifier
    replay: bool = False


class Resumption(BaseModel):
    """A wish to go on with an earlier game."""

    game_id: Identifier
    replaces: Identifier | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    """The game as it now stands, and what to tell the player."""

    state: State
    previous: TableView | None
    """The table that Undo leads to, if the page may not have it."""
    stale: bool
    set_aside: str | None
    messages: list[str]


@dataclass(frozen=True, slots=True)
class Share:
    """A link to a deal."""

    path: str
    address: str
    """The whole link."""
    only_here: bool
    """No other device can open it."""


def reply(
    request: Request, player: Player, outcome: Outcome, *, with_previous: bool = True
) -> Reply:
    """Put an outcome in the form and language that the page reads."""
    game = outcome.loaded.game
    return Reply(
        state=state_of(outcome.loaded, player.options, helped=outcome.helped),
        previous=view_table(game.undo().position) if with_previous and game.can_undo else None,
        stale=outcome.stale,
        set_aside=outcome.set_aside,
        messages=[explain(browser_language(request), error) for error in outcome.messages],
    )


@router.post("/{game}/open")
def open_game(game: GameName, opening: Opening, request: Request, response: Response) -> Reply:
    """Resume the game in progress, or start the one that a link asks for."""
    link = opening.link(game)
    with database(request).begin() as db:
        player = change_options(db, welcome(db, request, response), link.options)
        seat = Seat(db, request.app.state.games, player, link.game)
        outcome = seat.open(link)
    return reply(request, seat.player, outcome)


@router.post("/{game}/commands")
def run_commands(game: GameName, batch: Batch, request: Request) -> Reply:
    """Apply commands once and in order. A refused one changes nothing, and gets a message."""
    # The batch's revision does the work of a lock.
    with seated(request, game, lock=False) as seat:
        outcome = apply_batch(seat, batch)
    return reply(request, seat.player, outcome, with_previous=outcome.stale or batch.leaps)


@router.post("/{game}/new")
def new_game(game: GameName, wish: Replacement, request: Request) -> Reply:
    """Deal a new game, or the same deal again."""
    with seated(request, game) as seat:
        outcome = seat.told(seat.new_game(wish.link(game), wish.replaces, replay=wish.replay))
    return reply(request, seat.player, outcome)


@router.post("/{game}/resume")
def resume_game(game: GameName, wish: Resumption, request: Request) -> Reply:
    """Put an earlier game back on the table."""
    with seated(request, game) as seat:
        outcome = seat.told(seat.resume(wish.game_id, wish.replaces))
    return reply(request, seat.player, outcome)


@router.get("/{game}/share")
def share_deal(game: GameName, request: Request) -> Share:
    """Give the link to the deal on the table. It may spell out the cards, so it is asked for."""
    with seated(request, game) as seat:
        record, played = seat.current()
    path = link_to(played.deal, record.day, record.scoring or seat.player.options.scoring)
    return Share(path, *address_for_others(request, path))


@router.post("/options")
def set_options(changes: Options, request: Request) -> Options:
    """Change the options that are given."""
    with database(request).begin() as db:
        player = required_player(db, request, lock=True)
        if "scoring" in changes.model_fields_set:
            follow_scoring_option(db, player.id)
        return change_options(db, player, changes).options
