"""Makes what a device is sent ready: pages, first tables, translations and templates."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import ModuleLoader

from kabal.app.dealing import openings
from kabal.app.links import LINK_MINUTES
from kabal.app.memory import MemorySaves
from kabal.app.options import Options
from kabal.app.player import Player
from kabal.app.requests import OpenGame
from kabal.games import GAMES, rules_for
from kabal.locale import LANGUAGES, sources
from kabal.locale.translations import explain, translate
from kabal.page.addresses import NoSuchPageError
from kabal.page.contents import exercise_contents, guide_contents, table_contents
from kabal.page.loading import LOADER
from kabal.page.place import Place
from kabal.page.rendering import TEMPLATES, render_page

_TOKENS = {name: f"%{name.upper()}%" for name in ("theme", "looks", "back", "surface")}
_RENDERED_ON_DEVICE = ("base", "calendar", "parts", "problem", "statistics")


def write_pages(folder: Path, version: str) -> None:
    """Write `pages/` and `openings/` in a version's folder. `pages.js` fills in the tokens."""
    place = Place("%ROOT%", version, "%HOST%")
    for language in LANGUAGES:
        for name, template, contents in _pages(place, language):
            html = render_page(template, place, language, Options(), **_TOKENS, **contents)
            _write(folder / "pages" / language / f"{name}.html", html.encode())
    for game in GAMES:
        _write(folder / "openings" / f"{game}.json", _as_json(list(_openings(game))))


def write_shells(site: Path, version: str) -> None:
    """Write a static site's manifest, and a file at each address that fetches the real page."""
    parts = ("", "rules/", "statistics/", "review/")
    notices = {tag: translate(tag, "This page needs JavaScript.") for tag in LANGUAGES}
    for path in (
        "",
        "data/",
        "puzzles/",
        "lessons/",
        *(f"{game}/{part}" for game in GAMES for part in parts),
    ):
        root = "../" * path.count("/")
        html = TEMPLATES.get_template("shell.html").render(root=root, notices=notices)
        _write(site / path / "index.html", html.encode())
    manifest = json.loads((files("kabal.page") / "static" / "manifest.webmanifest").read_bytes())
    # An id counts from the origin, so two sites on one would share it. The default is start_url.
    del manifest["id"]
    for icon in manifest["icons"]:
        icon["src"] = f"device/{version}{icon['src']}"
    _write(site / "manifest.webmanifest", _as_json(manifest | {"start_url": "./", "scope": "./"}))


def device_files() -> dict[str, bytes]:
    """Return what a device has instead of Babel, the .po files and the templates.

    The paths count from the package's folder, and replace any files that are there.
    """
    stand_ins = files("kabal.browser.stand_ins")
    found = {
        "locale/sources.py": (stand_ins / "sources.py").read_bytes(),
        "page/loading.py": (stand_ins / "loading.py").read_bytes(),
    }
    for language in LANGUAGES:
        found[f"locale/{language}-messages.json"] = _as_json(sources.read_messages(language))
        found[f"locale/{language}-plurals.json"] = _as_json(sources.read_plurals(language))
        found[f"locale/{language}-formats.json"] = _as_json(sources.read_formats(language))
    for name in LOADER.list_templates():
        if name.startswith(_RENDERED_ON_DEVICE):
            source, _, _ = LOADER.get_source(TEMPLATES, name)
            code = TEMPLATES.compile(source, name, raw=True, defer_init=True)
            found[f"page/compiled/{ModuleLoader.get_module_filename(name)}"] = code.encode()
    return found


def _pages(place: Place, language: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for game in GAMES:
        yield f"table-{game}", "table.html", table_contents(game)
        yield f"rules-{game}", "guide.html", guide_contents(game, place, face="%FACE%")
        yield f"review-{game}", "review.html", {"game": game}
    for kind in ("puzzles", "lessons"):
        yield kind, "exercise.html", exercise_contents(kind)
    yield "data", "data.html", {"is_known": True, "minutes": LINK_MINUTES}
    yield "waiting", "waiting.html", {}
    missing = explain(language, NoSuchPageError())
    yield "problem", "problem.html", {"message": missing, "is_stored": True}


def _openings(game: str) -> Iterator[dict[str, Any]]:
    """Deal a newcomer's first games. They are stored nowhere, so they have no id."""
    for number in openings(rules_for(game)):
        reply = Player(MemorySaves()).open(game, OpenGame(query=f"deal={number}"))
        yield asdict(replace(reply, state=replace(reply.state, id="")))


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
