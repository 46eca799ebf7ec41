"""The routes that people open. None of them changes anything."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse

from kabal.app.clock import Clock
from kabal.app.links import Link
from kabal.app.options import Options
from kabal.app.sharing import linked_game
from kabal.page.addresses import game_in_address
from kabal.page.contents import table_contents
from kabal.server.http.language import place_of, render
from kabal.server.http.visitor import as_visitor

router = APIRouter(include_in_schema=False)


def visitor_options(request: Request) -> Options:
    """Return the visitor's options, or the defaults for a stranger."""
    with as_visitor(request) as visitor:
        return visitor.options


@router.get("/")
def last_table(request: Request) -> HTMLResponse:
    """Show the game last played."""
    with as_visitor(request) as visitor:
        game = visitor.last_game()
    return table(game, request)


@router.get("/manifest.webmanifest")
def manifest(request: Request) -> RedirectResponse:
    """Lead stored pages to the manifest. They look where a static site has it."""
    return RedirectResponse(place_of(request).manifest)


@router.get("/{game}")
def table(game: str, request: Request) -> HTMLResponse:
    """Show a game's table. Its script then opens the game that the link asks for."""
    link = Link.parse(game_in_address(game), request.query_params.multi_items(), Clock())
    options = visitor_options(request)
    return render(request, "table.html", options, **table_contents(link.game))


@router.get("/{game}/review")
def linked_review_page(game: str, request: Request) -> HTMLResponse:
    """Show the game that a link holds."""
    game = game_in_address(game)
    linked_game(game, request.url.query, Clock())
    return render(request, "review.html", visitor_options(request), game=game)


@router.get("/{game}/review/{game_id}")
def review_page(game: str, game_id: str, request: Request) -> HTMLResponse:
    """Show one of the player's games. Its script then asks for the review."""
    game = game_in_address(game)
    with as_visitor(request) as player:
        player.table(game).find(game_id)
    return render(request, "review.html", player.options, game=game)
