"""Which variant a link, or a request at the table, leads to."""

import pytest

import kabal
from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from tests.support.direct import DirectTab

CARDS = ",".join(map(str, kabal.deal("klondike", 5).deal.cards))
LIMITED = {"draw": 3, "passes": 3}


@pytest.fixture
def tab():
    tab = DirectTab(Player(MemorySaves()))
    tab.open("draw=3&passes=3&deal=5")
    tab.play("draw")
    return tab


@pytest.mark.parametrize("query", ["", "lang=nb", "scoring=standard", "passes=3&deal=5"])
def test_a_link_that_asks_for_no_other_game_resumes_the_limited_one(tab, query):
    assert (tab.open(query)["state"]["settings"], tab.move_count) == (LIMITED, 1)


@pytest.mark.parametrize("query", ["deal=5", "draw=3", f"cards={CARDS}", "day=2026-01-02"])
def test_a_link_without_passes_has_no_limit(tab, query):
    assert tab.open(query)["state"]["settings"] == {"draw": 3}


def test_a_shared_link_keeps_the_limit(tab):
    assert tab.player.share("klondike") == "/klondike?draw=3&passes=3&deal=5&scoring=timed"
    assert tab.open(f"passes=1&cards={CARDS}")["state"]["settings"] == {"draw": 1, "passes": 1}


def test_at_the_table_the_limit_stays_until_it_is_turned_off(tab):
    for query, settings in (
        ("", LIMITED),
        ("deal=9", LIMITED),
        ("draw=1", {"draw": 1, "passes": 1}),
        ("passes=off", {"draw": 1}),
        ("draw=3", {"draw": 3}),
        ("passes=on", LIMITED),
    ):
        state = tab.ask("new", query=query, replaces=tab.state["id"])["state"]
        assert state["settings"] == settings, query


@pytest.mark.parametrize(
    ("game", "settings", "cause"),
    [
        ("klondike", {"draw": 1, "passes": 3}, "“passes” 3 goes with “draw” 3, not 1"),
        ("klondike", {"draw": 3, "passes": 1}, "“passes” 1 goes with “draw” 1, not 3"),
        ("klondike", {"draw": 3, "passes": 2}, "“passes” must be one of 1, 3, not 2"),
        ("klondike", {"passes": 0}, "“passes” must be one of 1, 3, not 0"),
        ("double-klondike", {"passes": 1}, "has no “passes” option"),
    ],
)
def test_a_variant_that_does_not_exist_is_refused_with_its_cause(tab, game, settings, cause):
    with pytest.raises(kabal.DealError, match=cause):
        kabal.deal(game, 1, **settings)
    with pytest.raises(kabal.DealError, match=cause):
        tab.player.link(game, "&".join(f"{name}={value}" for name, value in settings.items()))


def test_in_python_a_limit_never_changes_the_draw_unasked():
    assert kabal.deal("klondike", CARDS, passes=1).deal.rules.key == "klondike/draw1/passes1"
    with pytest.raises(kabal.DealError, match="goes with “draw” 3, not 1"):
        kabal.deal("klondike", 1, passes=3)
