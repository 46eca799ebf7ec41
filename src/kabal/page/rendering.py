"""Renders templates in the visitor's language and theme."""

from functools import partial

from babel.numbers import format_decimal
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from kabal.app.links import language_of
from kabal.app.options import Options
from kabal.games import KINDS
from kabal.games.guides.index import GUIDES
from kabal.locale.language import LANGUAGES, browser_language, translate
from kabal.page.scripts import modules_under, script_messages

_templates = Environment(
    loader=PackageLoader("kabal.page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page_language(request: Request, options: Options) -> str:
    """Let the link decide, then the player's choice, then the browser."""
    wishes = [value for key, value in request.query_params.items() if key.lower() == "lang"]
    for wish in (*map(language_of, wishes), options.language):
        if wish in LANGUAGES:
            return wish
    return browser_language(request)


def render(
    request: Request, template: str, options: Options, status: int = 200, **values: object
) -> HTMLResponse:
    """Render a page."""
    language = page_language(request, options)
    html = _templates.get_template(template).render(
        _=partial(translate, language),
        language=language,
        numeral=partial(format_decimal, locale=language),
        options=options,
        modules_under=modules_under,
        script_messages=partial(script_messages, language),
        kinds=KINDS,
        guides=GUIDES,
        titles={game: translate(language, kind.title) for game, kind in KINDS.items()},
        **values,
    )
    return HTMLResponse(html, status)
