"""A player's own data: on another device, out to a file, back in, or gone."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import segno
from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from sqlalchemy.exc import SQLAlchemyError

from kabal.app import belongings, export_file, merging
from kabal.app.batches import Identifier
from kabal.app.belongings import LINK_MINUTES, Belongings
from kabal.app.limits import IMPORTED_MB
from kabal.app.merging import Merger, Pairing
from kabal.app.options import Options
from kabal.engine.errors import N_
from kabal.server.http.gate import IMPORT_PATH
from kabal.server.http.language import render
from kabal.server.http.player_clock import PlayerClock
from kabal.server.http.visitor import (
    address_for_others,
    database,
    known_player,
    network,
    renew_cookie,
    required_player,
    welcome,
)
from kabal.server.routes.pages import visitor_options
from kabal.server.store.games import all_games
from kabal.server.store.players import delete_player
from kabal.server.workers import chores
from kabal.server.workers.pool import CoachError

logger = logging.getLogger(__name__)

router = APIRouter()

_Code = Annotated[Identifier, Body(embed=True)]
_ANY_JSON = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}


@dataclass(frozen=True, slots=True)
class Invitation:
    """A one-time link, and its QR code as an SVG path on a square of this size."""

    address: str
    only_here: bool
    """No other device can reach this address."""
    path: str
    size: int


@router.get("/data", include_in_schema=False)
def data_page(request: Request) -> HTMLResponse:
    """Show what the player can do with their data."""
    with database(request).connect() as db:
        player = known_player(db, request)
    options = player.options if player else Options()
    return render(request, "data.html", options, is_known=bool(player), minutes=LINK_MINUTES)


@router.get("/join", include_in_schema=False)
def join_page(request: Request) -> HTMLResponse:
    """Ask before a link is used, so that a chat program's preview does not use it up."""
    return render(request, "join.html", visitor_options(request))


@router.post("/api/data/link")
def make_link(request: Request) -> Invitation:
    """Make a one-time link. Its code follows the #, and so stays out of every log."""
    with database(request).begin() as db:
        code = belongings.offer_link(db, required_player(db, request, lock=True))
    address, only_here = address_for_others(request, f"/join#{code}")
    rows = list(segno.make_qr(address).matrix_iter())
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    return Invitation(address, only_here, "".join(squares), len(rows))


@router.post("/api/data/link/check")
def check_link(code: _Code, request: Request, response: Response) -> dict[str, bool]:
    """Refuse a link that is spent, without using it up, and say if this device has joined."""
    # The cookie comes first, so that a join can be repeated if its answer is lost.
    token = renew_cookie(request, response)
    with database(request).connect() as db:
        owner_id, visitor = belongings.link_owner(db, code, token), known_player(db, request)
    return {"joined": visitor is not None and visitor.id == owner_id}


@router.post("/api/data/join")
async def join(code: _Code, request: Request, response: Response) -> dict[str, bool]:
    """Use a one-time link. The same device may repeat this."""
    token = renew_cookie(request, response)
    owner_id, pairing = await run_in_threadpool(_pair_devices, request, code, token)
    in_doubt = pairing.own_in_doubt + pairing.brought_in_doubt
    damaged = set(await chores.replay(request, merging.damaged_ids, in_doubt))
    merger = Merger(database(request), owner_id, pairing.own_ids, damaged)
    with _owning_up(merger, N_("Only some of the games were moved.")):
        await run_in_threadpool(merger.take_device, token)
    return {"joined": True}


@router.get("/api/data/export")
async def export_data(request: Request) -> Response:
    """Give all of the player's data as a file: JSON, or a ZIP of several if one would not do."""
    gathered = await run_in_threadpool(_gather, request)
    spell = partial(export_file.spell, gathered.on_table)
    lines = await chores.replay(request, spell, gathered.games)
    files = await run_in_threadpool(export_file.write, gathered, lines)
    name, kind, content = f"kabal-{PlayerClock.of(request).today}", "json", files[0]
    if len(files) > 1:
        kind, content = "zip", await run_in_threadpool(export_file.zipped, files, name)
    headers = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(content, media_type=f"application/{kind}", headers=headers)


@router.post(IMPORT_PATH, openapi_extra=_ANY_JSON)
async def import_data(request: Request, response: Response) -> dict[str, int]:
    """Add an exported file to the player's data. Nothing is written until all of it is checked."""
    await run_in_threadpool(_admit_import, request)
    content = await request.body()
    brought = await chores.do(request, len(content), partial(export_file.read, content))
    brought = brought._replace(games=await chores.replay(request, export_file.vet, brought.games))
    player_id, pairing = await run_in_threadpool(_pair_file, request, response, brought)
    damaged = set(await chores.replay(request, merging.damaged_ids, pairing.own_in_doubt))
    merger = Merger(database(request), player_id, pairing.own_ids, damaged)
    with _owning_up(merger, N_("Only some of the games were imported.")):
        return (await run_in_threadpool(merger.take_file, brought))._asdict()


@router.post("/api/data/delete")
def delete_data(request: Request) -> dict[str, bool]:
    """Delete the player and all that is theirs, for every device."""
    with database(request).begin() as db:
        if player := known_player(db, request, lock=True):
            delete_player(db, player.id)
    return {"deleted": True}


def _gather(request: Request) -> Belongings:
    with database(request).connect() as db:
        return belongings.gather(db, required_player(db, request))


def _admit_import(request: Request) -> None:
    """Count a file before any work is done on it, so that a refused one counts too."""
    length = request.headers.get("content-length", "")
    megabytes = int(length) / 10**6 if length.isdecimal() else export_file.LARGEST_FILE_MB
    with database(request).begin() as db:
        IMPORTED_MB.use(db, network(request), megabytes)


def _pair_file(request: Request, response: Response, brought: Belongings) -> tuple[str, Pairing]:
    with database(request).begin() as db:
        player = welcome(db, request, response)
    with database(request).connect() as db:
        return player.id, merging.pair(all_games(db, player.id), brought.games)


def _pair_devices(request: Request, code: str, token: str) -> tuple[str, Pairing]:
    with database(request).begin() as db:
        owner_id = belongings.claim_link(db, code, token)
    with database(request).connect() as db:
        visitor = known_player(db, request)
        if visitor is None or visitor.id == owner_id:
            return owner_id, merging.pair([], [])
        return owner_id, merging.pair(all_games(db, owner_id), all_games(db, visitor.id))


@contextmanager
def _owning_up(merger: Merger, message: str) -> Iterator[None]:
    """Say so if the database fails when part of a merge is done."""
    try:
        yield
    except SQLAlchemyError as error:
        if not merger.has_written:
            raise
        logger.error("The database failed a merge: %s", getattr(error, "orig", error))
        raise CoachError(message) from error
