"""Gathers the drawings into the files that the page loads."""

from pathlib import Path

from . import aces, cards, courts, glyphs, pips, rose
from .backs import BACKS, selbu
from .surfaces import SURFACES
from .svg import element, group

ART = Path(__file__).parents[2] / "src" / "kabal" / "page" / "static" / "art"

_CARD = "0 0 100 140"
_FACES = {"classic": cards.classic, "large": cards.large, "tight": cards.tight}


def _document(view_box: str, parts: dict[str, str], picture: str = "") -> str:
    definitions = "".join(f"\n{group(drawing, id=name)}" for name, drawing in parts.items())
    content = (
        "\n<!-- Drawn by `python -m tools.deck`; edit that, not this. -->\n"
        f"<defs>{definitions}\n</defs>{picture}"
    )
    return _picture(content, viewBox=view_box)


def _picture(drawing: str, **attributes: str) -> str:
    return element("svg", drawing, xmlns="http://www.w3.org/2000/svg", **attributes) + "\n"


def files() -> dict[str, str]:
    """The text of each generated file, by its name in ART."""
    shared = glyphs.parts() | pips.parts() | rose.parts() | aces.parts() | courts.parts()
    faces = {
        f"{style}-{rank}{suit}": draw(rank, suit)
        for style, draw in _FACES.items()
        for rank in glyphs.RANKS
        for suit in pips.SUITS
    }
    # A page of the first release finds the back in the deck.
    return {
        "deck.svg": _document(_CARD, shared | faces | cards.marks() | {"back": selbu.back()}),
        "icon.svg": _document("0 0 32 32", rose.parts(), selbu.favicon()),
        **{
            f"back-{name}.svg": _picture(draw(), viewBox=_CARD, preserveAspectRatio="none")
            for name, draw in BACKS.items()
        },
        **{f"surface-{name}.svg": _picture(draw()) for name, draw in SURFACES.items()},
    }
