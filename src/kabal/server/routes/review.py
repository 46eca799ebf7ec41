"""The review page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from kabal.server.http.language import render
from kabal.server.http.visitor import as_visitor
from kabal.server.routes.pages import game_in_address

router = APIRouter(include_in_schema=False)


@router.get("/{game}/review/{game_id}")
def review_page(game: str, game_id: str, request: Request) -> HTMLResponse:
    """Show one of the player's games. Its script then asks for the review."""
    game = game_in_address(game)
    with as_visitor(request) as player:
        is_won = player.table(game).find(game_id).record.won_at is not None
    return render(request, "review.html", player.options, game=game, game_id=game_id, is_won=is_won)
