"""A player's own data: on another device, out to a file, back in, or gone."""

from dataclasses import dataclass
from functools import partial
from itertools import count, repeat

import segno
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from kabal.app import export_file
from kabal.app.export_file import PlayerData
from kabal.app.links import LINK_MINUTES
from kabal.app.merging import Merge
from kabal.app.records import is_sound
from kabal.app.saves import Identifier
from kabal.server import invitations, merging
from kabal.server.http.bodies import CheckedLoosely
from kabal.server.http.browser_clock import browser_clock
from kabal.server.http.gate import IMPORT_PATH
from kabal.server.http.language import render
from kabal.server.http.visitor import (
    address_for_others,
    as_player,
    database,
    known_saves,
    network,
    renew_cookie,
    required_saves,
    welcome,
)
from kabal.server.limits import IMPORTED_MB
from kabal.server.routes.pages import visitor_options
from kabal.server.store.players import delete_player
from kabal.server.store.saves import SqlSaves
from kabal.server.workers import turns

router = APIRouter()

_ANY_JSON = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}


@dataclass(frozen=True, slots=True)
class LinkCode:
    """The part of a one-time link that follows the #."""

    code: Identifier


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
        is_known = known_saves(db, request) is not None
    options = visitor_options(request)
    return render(request, "data.html", options, is_known=is_known, minutes=LINK_MINUTES)


@router.get("/join", include_in_schema=False)
def join_page(request: Request) -> HTMLResponse:
    """Ask before a link is used, so that a chat program's preview does not use it up."""
    return render(request, "join.html", visitor_options(request))


@router.post("/api/data/link")
def make_link(request: Request) -> Invitation:
    """Make a one-time link. Its code follows the #, and so stays out of every log."""
    with database(request).begin() as db:
        code = invitations.offer_link(db, required_saves(db, request, lock=True).player_id)
    address, only_here = address_for_others(request, f"/join#{code}")
    rows = list(segno.make_qr(address).matrix_iter())
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    return Invitation(address, only_here, "".join(squares), len(rows))


@router.post("/api/data/link/check")
def check_link(
    link: CheckedLoosely[LinkCode], request: Request, response: Response
) -> dict[str, bool]:
    """Refuse a link that is spent, without using it up, and say if this device has joined."""
    # The cookie comes first, so that a join can be repeated if its answer is lost.
    token = renew_cookie(request, response)
    with database(request).connect() as db:
        owner_id, visitor = invitations.link_owner(db, link.code, token), known_saves(db, request)
    return {"joined": visitor is not None and visitor.player_id == owner_id}


@router.post("/api/data/join")
async def join(
    link: CheckedLoosely[LinkCode], request: Request, response: Response
) -> dict[str, bool]:
    """Use a one-time link. The same device may repeat this."""
    token = renew_cookie(request, response)
    owner_id, merge = await run_in_threadpool(_pair_devices, request, link.code, token)
    await _find_damage(request, merge)
    await run_in_threadpool(merging.join_device, database(request), owner_id, merge, token)
    return {"joined": True}


@router.get("/api/data/export")
async def export_data(request: Request) -> Response:
    """Give all of the player's data as a file: JSON, or a ZIP of several if one would not do."""
    data = await run_in_threadpool(_gather, request)
    lines = await turns.replay(request, export_file.spell, data.games, repeat(data.on_table))
    file = await run_in_threadpool(export_file.write, data, lines, browser_clock(request).today())
    headers = {"Content-Disposition": f'attachment; filename="{file.name}"'}
    return Response(file.content, media_type=file.media_type, headers=headers)


@router.post(IMPORT_PATH, openapi_extra=_ANY_JSON)
async def import_data(request: Request, response: Response) -> dict[str, int]:
    """Add an exported file to the player's data. Nothing is written until all of it is checked."""
    await run_in_threadpool(_admit_import, request)
    content = await request.body()
    data = await turns.do(request, len(content), partial(export_file.parse, content))
    data = data._replace(games=await turns.replay(request, export_file.vet, data.games, count(1)))
    player_id, merge = await run_in_threadpool(_pair_file, request, response, data)
    await _find_damage(request, merge)
    counts = await run_in_threadpool(merging.import_file, database(request), player_id, merge, data)
    return counts._asdict()


@router.post("/api/data/delete")
def delete_data(request: Request) -> dict[str, bool]:
    """Delete the player and all that is theirs, for every device."""
    with database(request).begin() as db:
        if saves := known_saves(db, request, lock=True):
            delete_player(db, saves.player_id)
    return {"deleted": True}


def _gather(request: Request) -> PlayerData:
    with as_player(request, lock=False) as player:
        return player.data()


def _admit_import(request: Request) -> None:
    """Count a file before any work is done on it, so that a refused one counts too."""
    length = request.headers.get("content-length", "")
    megabytes = int(length) / 10**6 if length.isdecimal() else export_file.LARGEST_FILE_MB
    with database(request).begin() as db:
        IMPORTED_MB.use(db, network(request), megabytes)


def _pair_file(request: Request, response: Response, data: PlayerData) -> tuple[str, Merge]:
    with database(request).begin() as db:
        player_id = welcome(db, request, response).player_id
    with database(request).connect() as db:
        return player_id, Merge.of(SqlSaves(db, player_id).games(), data.games)


def _pair_devices(request: Request, code: str, token: str) -> tuple[str, Merge]:
    with database(request).begin() as db:
        owner_id = invitations.claim_link(db, code, token)
    with database(request).connect() as db:
        visitor = known_saves(db, request)
        if visitor is None or visitor.player_id == owner_id:
            return owner_id, Merge()
        return owner_id, Merge.of(SqlSaves(db, owner_id).games(), visitor.games(), is_join=True)


async def _find_damage(request: Request, merge: Merge) -> None:
    verdicts = await turns.replay(request, is_sound, merge.in_doubt)
    merge.damaged = {
        each for each, sound in zip(merge.in_doubt, verdicts, strict=True) if not sound
    }
