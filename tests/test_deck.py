"""The committed art is what the generator draws, and has all that the page asks for."""

import gzip
import re
import xml.etree.ElementTree as ET

import pytest

from tools.deck.sprite import ART, files

SVG = "{http://www.w3.org/2000/svg}"
ART_FILES = files()
SUITS = "CDHS"
CARDS = [rank + suit for rank in "A23456789TJQK" for suit in SUITS]
ICONS = """undo redo replay new hint options finish help share close chevron games stats play pause
previous next first last calendar check eye keyboard list back"""


def elements(name):
    return list(ET.parse(ART / name).iter())  # noqa: S314 (our own files)


def ids(name):
    return [node.get("id") for node in elements(name) if node.get("id")]


@pytest.fixture(scope="module")
def deck():
    return {node.get("id"): node for node in elements("deck.svg") if node.get("id")}


def references(node):
    return [use.get("href").removeprefix("#") for use in node.iter(f"{SVG}use")]


@pytest.mark.parametrize("name", ART_FILES)
def test_committed_art_is_current(name):
    current = (ART / name).read_text(encoding="utf-8") == ART_FILES[name]
    assert current, "run `python -m tools.deck`"


def test_deck_has_every_picture(deck):
    wanted = {f"{style}-{card}" for style in ("classic", "large", "tight") for card in CARDS}
    wanted |= {f"suit-{suit}" for suit in SUITS}
    wanted |= {"back", "rose", "mark-A", "mark-K", "mark-again", "mark-end"}
    assert wanted <= deck.keys()


def test_toolbar_has_every_icon():
    assert set(ICONS.split()) <= set(ids("icons.svg"))


@pytest.mark.parametrize("name", ["deck.svg", "icon.svg", "icons.svg"])
def test_art_is_plain_shapes_with_sound_references(name):
    nodes, names = elements(name), ids(name)
    allowed = {"svg", "defs", "g", "path", "circle", "rect", "use"}
    assert {node.tag.removeprefix(SVG) for node in nodes} <= allowed
    assert not any("style" in node.attrib for node in nodes)
    assert len(names) == len(set(names))
    assert set(references(nodes[0])) <= set(names)


def test_pips_match_the_rank(deck):
    index_pips = 2
    for count, rank in enumerate("A23456789T", start=1):
        for suit in SUITS:
            pips = [name for name in references(deck[f"classic-{rank}{suit}"]) if "pip" in name]
            assert pips == [f"pip-{suit}"] * (count + index_pips), rank + suit


@pytest.mark.parametrize("style", ["classic", "large", "tight"])
def test_each_face_shows_its_own_rank_and_suit(deck, style):
    for rank, suit in CARDS:
        names = references(deck[f"{style}-{rank}{suit}"])
        signs = {name for name in names if name.startswith(("rank-", "pip-"))}
        assert signs == {f"rank-{rank}", f"pip-{suit}"}


@pytest.mark.parametrize("name", [name for name in ART_FILES if "-" in name])
def test_a_back_or_a_table_is_small_and_whole_and_has_no_filter(name):
    text = ART_FILES[name]
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', text)) <= set(ids(name))
    assert len(ids(name)) == len(set(ids(name)))
    assert not re.search("filter|mask|style|<image", text)
    assert len(gzip.compress(text.encode())) <= 2_200


def test_deck_is_light_to_download():
    assert len(gzip.compress((ART / "deck.svg").read_bytes())) <= 22_000
