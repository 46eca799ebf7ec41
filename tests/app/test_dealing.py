"""What New game deals, and the deal of the day."""

from datetime import UTC, date, datetime, timedelta

import pytest

import kabal
from harness.tables import variant_name
from kabal.app.links import today
from kabal.games import all_rules, rules_for, settings_of
from kabal.games.catalogue import GRADES, daily_deal, listed, shelf
from kabal.server.store.tables import games
from tests.support.api import Tab, running_app

KLONDIKE = rules_for("klondike")
THIEVES = rules_for("forty-thieves")
DAY = "2026-05-17"


def new_numbers(tab, count):
    return [tab.ask("new", replaces=tab.state["id"])["state"]["number"] for _ in range(count)]


@pytest.mark.parametrize("rules", list(all_rules()), ids=variant_name)
def test_the_first_deal_is_proven_and_so_is_the_deal_of_the_day(app, rules):
    tab = Tab(app, game=rules.game)
    state = tab.open("".join(f"{key}={n}" for key, n in settings_of(rules).items()))["state"]
    assert (state["grade"], state["day"]) == (listed(rules, "shelves")[state["number"]], None)
    state = tab.open(f"day={DAY}")["state"]
    assert state["number"] == daily_deal(rules, date.fromisoformat(DAY)).number
    assert (state["grade"], state["day"]) == (listed(rules, "daily")[state["number"]], DAY)


@pytest.mark.parametrize("grade", GRADES)
def test_a_grade_is_dealt_when_chosen_and_shows_through_a_link(app, tab, grade):
    tab.set_options(deals=grade)
    numbers = new_numbers(tab, 5)
    assert set(numbers) < set(shelf(KLONDIKE, grade))
    assert Tab(app).open(f"deal={numbers[0]}")["state"]["grade"] == grade


def test_any_shuffle_is_not_from_the_catalogue(tab):
    tab.set_options(deals="any")
    assert not set(new_numbers(tab, 3)) & set(listed(KLONDIKE, "shelves"))
    assert tab.state["grade"] is None


def test_no_deal_repeats_until_all_are_used_whatever_the_option(app, data_dir):
    tab = Tab(app, game="forty-thieves")
    dealt = [tab.open()["state"]["number"], *new_numbers(tab, 19)]
    tab.set_options(deals="hard")
    dealt += new_numbers(tab, 100 - len(set(dealt) & set(shelf(THIEVES, "hard"))))
    with running_app(data_dir) as restarted:
        tab = tab.twin(restarted)
        tab.set_options(deals="winnable")
        dealt += new_numbers(tab, 300 - len(dealt))
        assert sorted(dealt) == list(listed(THIEVES, "shelves"))
        assert len(set(new_numbers(tab, 10)) & set(dealt[:-100])) == 10


def test_players_go_round_a_shelf_in_different_orders(app, tab):
    other = Tab(app)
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
    assert tab.open("day=2026-5-17")["state"] == playing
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


def test_a_damaged_try_does_not_block_its_day(app, tab):
    tab.open(f"day={DAY}")
    damaged = tab.play("draw")["state"]["id"]
    tab.open("deal=1")
    with app.state.database.begin() as db:
        db.execute(games.update().where(games.c.id == damaged), {"steps": "oops"})
    assert (tab.open(f"day={DAY}")["state"]["day"], tab.move_count) == (DAY, 0)


def test_today_is_playable_in_every_time_zone(tab):
    assert tab.open("day=+Today")["state"]["day"] == today().isoformat()
    foremost = (datetime.now(UTC) + timedelta(hours=14)).date().isoformat()
    assert tab.open(f"day={foremost}")["state"]["day"] == foremost


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (f"day={today() + timedelta(days=3)}", "is not out yet"),
        ("day=2026-02-30", "must be “today” or a date"),
        ("day=", "must be “today” or a date"),
        (f"day={DAY}&deal=1", "a day or a deal, but not both"),
    ],
    ids=["future", "no such date", "empty", "with a deal"],
)
def test_a_bad_day_is_refused_with_its_cause(tab, query, cause):
    response = tab.post("open", query=query)
    assert (response.status_code, cause in response.json()["error"]) == (400, True)
