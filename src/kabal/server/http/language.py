"""The language that a request is answered in, and pages rendered in it."""

from fastapi import Request
from fastapi.responses import HTMLResponse

from kabal.app.options import Options
from kabal.locale import preferred
from kabal.page.addresses import chosen_language
from kabal.page.place import Place
from kabal.page.rendering import render_page


def browser_language(request: Request) -> str:
    """Return the language of ours that the browser ranks highest."""
    return preferred(request.headers.get("accept-language", ""))


def page_language(request: Request, options: Options) -> str:
    """Let the link decide, then the player's choice, then the browser."""
    return chosen_language(request.query_params.items(), options, browser_language(request))


def place_of(request: Request) -> Place:
    """Return where this server's pages are shown."""
    return Place(version=request.app.state.site.version)


def render(
    request: Request, template: str, options: Options, status: int = 200, **values: object
) -> HTMLResponse:
    """Answer with a page."""
    language = page_language(request, options)
    return HTMLResponse(
        render_page(template, place_of(request), language, options, **values), status
    )
