"""Options are changed one at a time, and bad ones do no harm."""

import pytest

from kabal.app.options import Options
from kabal.app.reading import ShapeError


def test_a_change_keeps_the_other_options_and_is_the_players_own(player, new_tab):
    player.set_options({"sounds": True, "theme": "dark"})
    player.set_options({"theme": "auto", "deals": "hard"})
    assert player.options == Options(sounds=True, dealing="hard")
    assert new_tab().player.options == Options()


@pytest.mark.parametrize("bad", [{"theme": "pink"}, {"language": "xx"}, {"colour": "red"}], ids=str)
def test_one_bad_option_stops_the_whole_change(player, bad):
    with pytest.raises(ShapeError):
        player.set_options({"sounds": True, **bad})
    assert player.options == Options()


@pytest.mark.parametrize("stored", ["", "{", "[]", "null", '{"theme": []}'])
def test_damaged_options_keep_nobody_from_their_game(tab, stored):
    playing = tab.play("draw")["state"]
    tab.player.saves.save_options(stored)
    assert tab.twin().state == playing


def test_an_option_from_a_later_version_spoils_no_other(player):
    player.saves.save_options('{"sounds": true, "confetti": true}')
    assert player.options == Options(sounds=True)


def faces(options):
    return options.large_faces, options.large_indices, options.four_colours


@pytest.mark.parametrize(
    ("dropped", "left"),
    [("four_colours", (True, True, False)), ("large_indices", (True, False, True))],
)
def test_stored_large_faces_are_both_until_one_is_changed_alone(player, dropped, left):
    player.saves.save_options('{"large_faces": true}')
    assert faces(player.options) == (True, True, True)
    player.set_options({dropped: False})
    player.set_options({"sounds": True})
    assert faces(player.options) == left


@pytest.mark.parametrize("is_on", [True, False])
def test_a_released_page_sets_both_with_large_faces(player, is_on):
    player.set_options({"four_colours": True})
    assert faces(player.set_options({"large_faces": is_on})) == (is_on, is_on, is_on)
    assert faces(player.options) == (is_on, is_on, is_on)


def test_a_released_page_is_sent_only_the_choices_of_deals_that_it_has(player):
    def choices(options):
        return options.deals, options.dealing

    assert choices(player.options) == ("winnable", "adaptive")
    assert choices(player.set_options({"deals": "winnable"})) == ("winnable", "winnable")
    assert choices(player.set_options({"dealing": "hard"})) == ("hard", "hard")
    player.set_options({"dealing": "adaptive"})
    assert choices(player.options) == ("winnable", "adaptive")
