"""A player's own data: on another device, out to a file, back in, or gone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, TypeVar

import segno
from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from kabal.coach.crew import CoachError, Crew
from kabal.engine.errors import N_
from kabal.service import belongings, export_file
from kabal.service.batches import Identifier
from kabal.service.belongings import LINK_MINUTES, Belongings
from kabal.service.limits import IMPORTED_MB
from kabal.service.links import today
from kabal.service.options import Options
from kabal.store.players import delete_player
from kabal.web.gate import IMPORT_PATH
from kabal.web.pages import visitor_options
from kabal.web.rendering import render
from kabal.web.site import is_loopback
from kabal.web.visitor import (
    database,
    known_player,
    network,
    renew_cookie,
    required_player,
    welcome,
)

T = TypeVar("T")

router = APIRouter()

# Replaying more than this in the server's own process would hold up other players' moves.
_QUICK_JOB_BYTES = 30_000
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
    url = request.url.replace(path="/join", query="", fragment=code)
    if is_loopback(url.hostname or "") and (lan_address := request.app.state.site.lan_address):
        url = url.replace(hostname=lan_address)
    rows = list(segno.make_qr(str(url)).matrix_iter())
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    return Invitation(str(url), is_loopback(url.hostname or ""), "".join(squares), len(rows))


@router.post("/api/data/join")
def join(
    code: Annotated[Identifier, Body(embed=True)], request: Request, response: Response
) -> dict[str, bool]:
    """Use a one-time link."""
    with database(request).begin() as db:
        visitor = known_player(db, request, lock=True)
        belongings.follow_link(db, code, visitor, renew_cookie(request, response))
    return {"joined": True}


@router.get("/api/data/export")
async def export_data(request: Request) -> Response:
    """Give all of the player's data as a file."""
    gathered = await run_in_threadpool(_gather, request)
    size = sum(len(str(record.steps)) for record in gathered.games)
    content = await _replaying(request, size, partial(export_file.write, gathered))
    name = f'attachment; filename="kabal-{today()}.json"'
    return Response(content, media_type="application/json", headers={"Content-Disposition": name})


@router.post(IMPORT_PATH, openapi_extra=_ANY_JSON)
async def import_data(request: Request, response: Response) -> dict[str, int]:
    """Add an exported file to the player's data: all of it, or nothing."""
    await run_in_threadpool(_admit_import, request)
    content = await request.body()
    brought = await _replaying(request, len(content), partial(export_file.read, content))
    return await run_in_threadpool(_merge, request, response, brought)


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


def _merge(request: Request, response: Response, brought: Belongings) -> dict[str, int]:
    with database(request).begin() as db:
        return belongings.merge(db, welcome(db, request, response), brought)._asdict()


async def _replaying(request: Request, size: int, work: Callable[[], T]) -> T:
    if size <= _QUICK_JOB_BYTES:
        return await run_in_threadpool(work)
    crew: Crew = request.app.state.crew
    try:
        return await crew.do_chore(network(request), work)
    except CoachError as error:
        raise CoachError(N_("The server cannot take another file now. Try again later.")) from error
