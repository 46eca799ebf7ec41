"""The route by which a device that is its own host exchanges changes with the server."""

import json
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import Connection

from kabal.app.exchange import Offer
from kabal.app.quick_replay import is_playable, work_in
from kabal.app.reading import ShapeError, read
from kabal.app.versions import Version
from kabal.engine.errors import N_
from kabal.server import syncing
from kabal.server.http.gate import SYNC_PATH
from kabal.server.http.visitor import database, network, renew_cookie
from kabal.server.limits import IMPORTED_MB, NEW_PLAYERS
from kabal.server.store import players
from kabal.server.store.changes import Changes
from kabal.server.workers import turns

router = APIRouter()

# As much replay as a batch of moves can ask for, which is not counted either.
_UNCOUNTED_BYTES = 2000


@router.post(SYNC_PATH, include_in_schema=False)
async def sync(request: Request) -> Response:
    """Take a device's changes, and answer with the server's."""
    offer = _offer_in(await request.body())
    games = syncing.readable_games(offer)
    if (work := sum(work_in(game.record) for game in games)) <= _UNCOUNTED_BYTES:
        verdicts = [is_playable(game.record) for game in games]
    else:
        await run_in_threadpool(_admit, request, work)
        records = [game.record for game in games]
        verdicts = await turns.do(request, work, partial(list, map(is_playable, records)))
    playable = [game for game, verdict in zip(games, verdicts, strict=True) if verdict]
    # The pages may all come from the device, so nothing else would renew the cookie.
    cookie = Response()
    token = renew_cookie(request, cookie)
    answer = await request.app.state.syncs.run(partial(_answer, request, token, offer, playable))
    headers = {"Set-Cookie": cookie.headers["set-cookie"]}
    return Response(json.dumps(answer), media_type="application/json", headers=headers)


def _offer_in(body: bytes) -> Offer:
    try:
        given = json.loads(body)
    except (ValueError, RecursionError):
        raise ShapeError(N_("It is not JSON.")) from None
    return read(Offer, given, ignore_unknown=True)


def _admit(request: Request, size: int) -> None:
    with database(request).begin() as db:
        IMPORTED_MB.use(db, network(request), size / 10**6)


def _answer(
    request: Request, token: str, offer: Offer, playable: list[Version], db: Connection
) -> dict[str, object]:
    changes = Changes.lock(db, token)
    is_other = changes is None or changes.player_id != offer.player
    if is_other and offer.player and players.was_deleted(db, offer.player):
        return {"deleted": True}
    if changes is None:
        NEW_PLAYERS.use(db, network(request))
        changes = Changes(db, *players.create_player(db, token), stamp=0)
    answer = syncing.exchange(changes, offer, playable)
    if (playable or offer.progress) and changes.added_bytes > _UNCOUNTED_BYTES:
        IMPORTED_MB.use(db, network(request), changes.added_bytes / 10**6)
    return answer
