"""The run of days and the calendar, across games and options."""

from dataclasses import astuple
from datetime import date

import pytest

import kabal
from kabal.app.clock import Clock
from kabal.app.daily import daily_lists
from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.games import GAMES, variant
from kabal.games.catalogue import daily_deal
from tests.support.direct import DirectTab
from tests.support.past import past_game

TODAY = "2026-05-17"


def store(player, day, key="klondike/draw1", **fields):
    day = f"2026-05-{day:02}" if isinstance(day, int) else day
    deal = daily_deal(variant(key), date.fromisoformat(day))
    player.saves.add_games([past_game(deal, **{"day": day, "won": True, **fields})])


def run(player, today=TODAY):
    assert player.calendar(today).run == player.days(today)
    return astuple(player.days(today))[1:]


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ([], (False, 0, 0)),
        ([15, 16, 17], (True, 3, 3)),
        ([15, 16], (False, 2, 2)),
        ([14, 15], (False, 0, 2)),
        ([1, 2, 3, 17], (True, 1, 3)),
        ([17, 18, 19], (True, 1, 1)),
        (["2025-12-30", "2025-12-31", "2026-01-01"], (False, 0, 3)),
    ],
    ids=["none", "to today", "today open", "broken", "longer before", "to come", "new year"],
)
def test_the_run_ends_today_or_yesterday(days, expected):
    player = Player(MemorySaves())
    for day in days:
        store(player, day)
    assert run(player) == expected


def test_any_win_counts_for_its_day_and_mends_the_run(player):
    store(player, 14, "spider/suits4")
    store(player, 14, "pyramid")
    store(player, 15, won=False)
    store(player, 16, "klondike/draw3/passes3", peeked=True)
    assert run(player) == (False, 1, 1)
    store(player, 15, "freecell")
    assert run(player) == (False, 3, 3)
    assert player.calendar(TODAY).done == ["2026-05-14", "2026-05-15", "2026-05-16"]


def test_each_list_has_each_days_best_result(player):
    store(player, 1, days_ago=3)
    store(player, 1, days_ago=2, won=False)
    store(player, 2, peeked=True)
    store(player, 3, won=False)
    store(player, 3, "tripeaks")
    store(player, 4, won=False, revision=0)
    store(player, 5)
    by_number = daily_deal(variant("klondike/draw1"), date(2026, 5, 5))
    player.saves.add_games([past_game(by_number, 1, peeked=True)])
    lists = player.calendar(TODAY).lists
    results = {int(day[-2:]): result for day, result in lists["klondike/draw1"].results.items()}
    assert results == {1: "won", 2: "helped", 3: "unfinished", 5: "helped"}
    assert (lists["tripeaks"].results, lists["pyramid"].results) == ({"2026-05-03": "won"}, {})


def test_the_calendar_begins_with_the_lists_or_with_an_earlier_day_that_was_tried(player):
    assert player.calendar(TODAY).first == "2026-01-01"
    store(player, "2024-02-29", won=False)
    assert player.calendar(TODAY).first == "2024-02-29"


def test_a_damaged_day_harms_only_itself(player):
    store(player, 17)
    player.saves.add_games([past_game(2, won=True, day="oops")])
    assert run(player) == (True, 1, 1)


def test_a_played_win_outlasts_undo_and_travels_with_an_export(new_tab):
    tab, other = new_tab("tripeaks"), new_tab()
    number = tab.open(f"day={TODAY}")["state"]["number"]
    tab.play(*map(str, kabal.solve(kabal.deal("tripeaks", number), nodes=10**6).moves))
    tab.play("undo")
    other.player.import_data(tab.player.export_data().content)
    assert run(tab.player) == run(other.player) == (True, 1, 1)
    assert run(tab.player, "2026-05-18") == (False, 1, 1)
    assert run(tab.player, "2026-05-19") == (False, 0, 1)


def test_no_date_opens_a_day_that_has_begun_nowhere():
    assert Player(MemorySaves()).days("9999-12-31").today == str(Clock().latest_day())


def test_every_game_offers_each_of_its_lists_once():
    assert [len(daily_lists(game)) for game in GAMES] == [4, 2, 3, 1, 1, 1, 1]


def test_variants_with_the_same_deals_share_a_place_that_plays_the_one_on_the_table(player):
    store(player, 16, "spider/suits2/gaps1")
    store(player, 17, "spider/suits2")
    DirectTab(player, "spider").open("suits=2&gaps=1")
    lists = player.calendar(TODAY).lists
    assert astuple(lists["spider/suits2"]) == (
        {"suits": 2, "gaps": 1},
        True,
        {"2026-05-16": "won", "2026-05-17": "won"},
    )
    assert astuple(lists["spider/suits4"]) == ({"suits": 4}, False, {})
