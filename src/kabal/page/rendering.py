"""Renders templates in the visitor's language and theme."""

from functools import cache, partial

from babel.numbers import format_decimal
from jinja2 import Environment, PackageLoader, StrictUndefined

from kabal.app.options import Options
from kabal.engine.deals import Deal
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.games import KINDS
from kabal.games.guides.index import GUIDES
from kabal.locale import LANGUAGES
from kabal.locale.translations import translate, translate_count
from kabal.page.place import Place
from kabal.page.plans import page_plans, plan
from kabal.page.scripts import modules_under, script_messages

_templates = Environment(
    loader=PackageLoader("kabal.page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render_page(
    template: str, place: Place, language: str, options: Options, **values: object
) -> str:
    """Render a page."""
    return _templates.get_template(template).render(
        _=partial(translate, language),
        ngettext=partial(translate_count, language),
        **vars(place),
        static=place.static,
        manifest=place.manifest,
        language=language,
        dates=LANGUAGES[language].dates,
        language_names={tag: each.name for tag, each in LANGUAGES.items()},
        numeral=partial(format_decimal, locale=language),
        options=options,
        modules_under=modules_under,
        script_messages=partial(script_messages, language),
        page_plans=partial(page_plans, language),
        plan=partial(plan, language=language),
        first_deal=_first_deal,
        kinds=KINDS,
        guides=GUIDES,
        titles={game: translate(language, kind.title) for game, kind in KINDS.items()},
        **values,
    )


@cache
def _first_deal(rules: Rules) -> Position:
    return Deal.numbered(rules, 1).start()
