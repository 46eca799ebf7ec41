"""Renders templates in the visitor's language and theme."""

from functools import partial

from jinja2 import Environment, StrictUndefined

from kabal.app.daily import daily_lists
from kabal.app.options import Options
from kabal.games import KINDS
from kabal.locale import LANGUAGES, formats
from kabal.locale.translations import translate, translate_count
from kabal.page.loading import LOADER
from kabal.page.place import Place
from kabal.page.plans import page_plans, plan
from kabal.page.scripts import modules_under, script_messages

TEMPLATES = Environment(
    loader=LOADER,
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render_page(
    template: str, place: Place, language: str, options: Options, **values: object
) -> str:
    """Render a page. Its own values come before those that all pages get."""
    looks = {
        "left-handed": options.left_handed,
        "large-indices": options.large_indices,
        "four-colour": options.four_colours,
        "sounds": options.sounds,
    }
    shared = {
        **vars(place),
        "static": place.static,
        "manifest": place.manifest,
        "_": partial(translate, language),
        "ngettext": partial(translate_count, language),
        "language": language,
        "dates": LANGUAGES[language].dates,
        "language_names": {tag: each.name for tag, each in LANGUAGES.items()},
        "numeral": partial(formats.numeral, language),
        "percent": partial(formats.percent, language),
        "dated": partial(formats.dated, language),
        "options": options,
        "theme": options.theme,
        "back": options.back,
        "surface": options.surface,
        "looks": " ".join(name for name in looks if looks[name]),
        "modules_under": modules_under,
        "script_messages": partial(script_messages, language),
        "page_plans": partial(page_plans, language),
        "plan": partial(plan, language=language),
        "kinds": KINDS,
        "daily_lists": daily_lists,
        "titles": {game: translate(language, kind.title) for game, kind in KINDS.items()},
    }
    return TEMPLATES.get_template(template).render(shared, **values)
