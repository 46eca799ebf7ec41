"""What New game deals, and the deal of the day."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from urllib.parse import urlencode

import pytest

import kabal
from harness.tables import variant_name
from kabal.app.clock import Clock
from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.engine.errors import DealError
from kabal.games import VARIANTS, all_rules, rules_for, settings_of, strict_rules
from kabal.games.catalogue import GRADES, daily_deal, listed, shelf
from tests.support.direct import DirectTab

KLONDIKE = rules_for("klondike")
THIEVES = rules_for("forty-thieves")
UNLISTED = replace(KLONDIKE, settings=(("draw", 2),))
DAY = "2026-05-17"


def new_numbers(tab, count):
    return [tab.ask("new", replaces=tab.state["id"])["state"]["number"] for _ in range(count)]


@pytest.mark.parametrize("rules", list(strict_rules()), ids=variant_name)
def test_the_first_deal_is_proven_and_so_is_the_deal_of_the_day(rules):
    tab = DirectTab(Player(MemorySaves()), rules.game)
    state = tab.open(variant := urlencode(settings_of(rules)))["state"]
    assert (state["grade"], state["day"]) == (listed(rules, "shelves")[state["number"]], None)
    state = tab.open(f"day={DAY}&{variant}")["state"]
    assert state["number"] == daily_deal(rules, date.fromisoformat(DAY)).number
    assert (state["grade"], state["day"]) == (listed(rules, "daily")[state["number"]], DAY)


@pytest.mark.parametrize("grade", GRADES)
def test_a_grade_is_dealt_when_chosen_and_shows_through_a_link(new_tab, tab, grade):
    tab.set_options(deals=grade)
    numbers = new_numbers(tab, 5)
    assert set(numbers) < set(shelf(KLONDIKE, grade))
    assert new_tab().open(f"deal={numbers[0]}")["state"]["grade"] == grade


def test_any_shuffle_is_not_from_the_catalogue(tab):
    tab.set_options(deals="any")
    assert not set(new_numbers(tab, 3)) & set(listed(KLONDIKE, "shelves"))
    assert tab.state["grade"] is None


def test_no_deal_repeats_until_all_are_used_whatever_the_option(new_tab):
    tab = new_tab("forty-thieves")
    dealt = [tab.open()["state"]["number"], *new_numbers(tab, 19)]
    tab.set_options(deals="hard")
    dealt += new_numbers(tab, 100 - len(set(dealt) & set(shelf(THIEVES, "hard"))))
    tab = tab.twin()
    tab.set_options(deals="winnable")
    dealt += new_numbers(tab, 300 - len(dealt))
    assert sorted(dealt) == list(listed(THIEVES, "shelves"))
    assert len(set(new_numbers(tab, 10)) & set(dealt[:-100])) == 10


def test_players_go_round_a_shelf_in_different_orders(new_tab, tab):
    other = new_tab()
    other.open("deal=1")
    for each in (tab, other):
        each.set_options(deals="easy")
    assert new_numbers(tab, 4) != new_numbers(other, 4)


def test_the_deal_of_the_day_is_resumed_on_the_table_or_off_it(tab):
    tab.open(f"day={DAY}")
    playing = tab.play("draw")["state"]
    assert tab.open(f"day={DAY}")["state"] == playing
    assert tab.ask("new", replaces=playing["id"], query=f"day={DAY}")["state"] == playing
    assert tab.ask("new", replaces=playing["id"])["state"]["day"] is None
    assert tab.open("day=2026-5-17")["state"] == playing | {"revision": 2}
    assert tab.open(f"day={DAY}&draw=3")["state"]["number"] != playing["number"]


def test_replay_keeps_the_day_and_is_the_try_that_resumes(tab):
    tab.open(f"day={DAY}")
    tab.play("draw")
    again = tab.ask("new", replaces=tab.state["id"], replay=True)["state"]
    assert (again["day"], tab.move_count) == (DAY, 0)
    tab.play("draw", "draw")
    tab.open("deal=1")
    assert tab.open(f"day={DAY}")["state"]["id"] == again["id"]


def test_a_day_that_is_won_is_dealt_afresh(tab):
    number = tab.open(f"day={DAY}")["state"]["number"]
    for move in kabal.solve(kabal.deal("klondike", number), nodes=10**6).moves:
        tab.play(str(move))
    assert (tab.open(f"day={DAY}")["state"]["day"], tab.move_count) == (DAY, 0)


def test_a_damaged_try_does_not_block_its_day(tab):
    tab.open(f"day={DAY}")
    tab.play("draw")
    tab.change(steps="oops")
    tab.open("deal=1")
    assert (tab.open(f"day={DAY}")["state"]["day"], tab.move_count) == (DAY, 0)


def test_today_is_playable_in_every_time_zone(tab):
    assert tab.open("day=+Today")["state"]["day"] == Clock().today().isoformat()
    foremost = (datetime.now(UTC) + timedelta(hours=14)).date().isoformat()
    assert tab.open(f"day={foremost}")["state"]["day"] == foremost


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (f"day={Clock().today() + timedelta(days=3)}", "is not out yet"),
        ("day=2026-02-30", "must be “today” or a date"),
        ("day=", "must be “today” or a date"),
        (f"day={DAY}&deal=1", "a day or a deal, but not both"),
    ],
    ids=["future", "no such date", "empty", "with a deal"],
)
def test_a_bad_day_is_refused_with_its_cause(tab, query, cause):
    with pytest.raises(DealError, match=cause):
        tab.open(query)


@pytest.mark.parametrize("deals", ["winnable", "hard", "any"])
def test_a_variant_without_a_catalogue_deals_any_shuffle_and_has_no_day(tab, monkeypatch, deals):
    monkeypatch.setitem(VARIANTS, "klondike", (*VARIANTS["klondike"], UNLISTED))
    monkeypatch.setattr("kabal.games._BY_KEY", {rules.key: rules for rules in all_rules()})
    tab.set_options(deals=deals)
    tab.open("draw=2")
    assert len(set(new_numbers(tab, 3))) == 3
    playing = tab.play("draw")["state"]
    assert (playing["settings"], playing["grade"], tab.move_count) == ({"draw": 2}, None, 1)
    with pytest.raises(DealError, match="no deal of the day"):
        tab.open(f"day={DAY}&lang=nb")
    assert tab.twin().state == playing
    assert tab.statistics().summary.played == 1
