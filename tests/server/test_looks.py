"""Each back and table has its art and its colours, and pages arrive with the chosen ones."""

import re
from typing import get_args, get_type_hints

import pytest

from kabal.app.options import Options
from tools.deck.sprite import ART

BACKS, SURFACES = (get_args(get_type_hints(Options)[name]) for name in ("back", "surface"))
STYLES = {name: (ART.parent / "css" / f"{name}.css").read_text("utf-8") for name in ("art", "base")}


def colours(sheet, selector):
    """Each variable's colour, or its colours in the light and the dark theme."""
    block = STYLES[sheet].partition(f"\n{selector} {{")[2].partition("}")[0]
    variables = re.findall(r"--([\w-]+): (.*);", block)
    return {name: re.findall("#([0-9a-f]{6})", value) for name, value in variables}


def contrast(*pair):
    def luminance(colour):
        parts = [part / 255 for part in bytes.fromhex(colour)]
        linear = [it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, pair))
    return (light + 0.05) / (dark + 0.05)


def test_every_choice_is_offered_and_has_its_picture(tab):
    page = tab.http.get("/klondike").text
    assert tuple(re.findall(r'name="back" value="([\w-]+)"', page)) == BACKS
    assert tuple(re.findall(r'name="surface" value="([\w-]+)"', page)) == SURFACES
    wanted = {f"back-{name}.svg" for name in BACKS}
    wanted |= {f"surface-{name}.svg" for name in SURFACES if name != "felt"}
    assert set(re.findall(r"art/([\w.-]+)", STYLES["art"])) == wanted
    assert {path.name for path in ART.glob("*-*.svg")} == wanted


@pytest.mark.parametrize("surface", SURFACES)
def test_text_and_rings_stand_out_on_each_table_in_both_themes(surface):
    found = colours("base", ":root") | colours("art", f'[data-surface="{surface}"]')
    grounds = found["felt"] + found["felt-light"] + found["felt-dark"]
    assert len(grounds + found["bar"]) == 8
    for ink, least in {"on-felt": 4.5, "gold": 3, "card-focus": 3}.items():
        assert min(contrast(*found[ink], ground) for ground in grounds) >= least
    assert min(contrast(*found["on-felt-quiet"], bar) for bar in found["bar"]) >= 7


@pytest.mark.parametrize("back", BACKS)
def test_the_count_of_the_stock_can_be_read_on_each_back(back):
    assert contrast("f3eee1", *colours("art", f'[data-back="{back}"]')["back"]) >= 4.5


def test_in_four_colours_the_red_suits_are_lighter_than_the_black():
    found = colours("base", ":root") | colours("base", ":root.four-colour")
    on_black = {suit: contrast(*found[suit], "000000") for suit in ("hearts", "diamonds", "clubs")}
    assert min(on_black["hearts"], on_black["diamonds"]) >= 2 * on_black["clubs"]


@pytest.mark.parametrize("path", ["/spider", "/klondike/rules", "/puzzles/", "/lessons/"])
def test_a_page_arrives_with_the_chosen_looks_and_asks_for_no_other(tab, path):
    tab.open()
    tab.set_options(back="aurora", surface="wood", four_colours=True)
    page = tab.http.get(path).text
    assert 'data-back="aurora" data-surface="wood" class="four-colour' in page
    assert set(re.findall(r"art/back-([\w-]+)", page)) == {"aurora"}
