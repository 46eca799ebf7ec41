"""The statistics page: its figures, chart, calendar and history."""

import json
import re
from datetime import UTC, date, datetime

import pytest

from kabal.app import lessons, puzzling
from kabal.app.clock import Clock
from kabal.games import GAMES, rules_for
from kabal.games.catalogue import shelf
from kabal.server.http.visitor import COOKIE
from kabal.server.store.tables import games
from tests.support.api import Tab
from tests.support.past import past_game
from tests.support.reviews import note_verdicts


def page(tab, query=""):
    response = tab.http.get(f"/{tab.game}/statistics?{query}")
    assert response.status_code == 200, response.text
    return response.text


def days_in(html):
    return json.loads(re.search("data-days='(.*?)'", html)[1])


def store(tab, *args, **fields):
    record = past_game(*args, **fields)
    with tab.player() as player:
        player.saves.add_games([record])
    return record.id


@pytest.mark.parametrize("game", GAMES)
def test_a_stranger_sees_an_empty_page_and_gets_no_cookie(app, game):
    tab = Tab(app, game=game)
    assert tab.figures("played won rate time") == "0 0 - -"
    assert "Resultatene dine" in page(tab, "lang=nb")
    assert not tab.http.cookies


def test_the_figures_are_those_that_the_table_showed(tab):
    tab.play("draw")
    assert tab.figures("played rate") == "1 0%"
    tab.win(seconds=75)
    total = sum(tab.state["score"][part] for part in ("points", "time_penalty", "time_bonus"))
    assert tab.figures("played won rate streak best-streak") == "2 1 50% 1 1"
    assert tab.figures("time score moves") == f"1:15 {total} {tab.move_count}"
    assert re.findall(r'data-result="(\w+)"', page(tab)) == ["won", "unfinished"]


@pytest.mark.parametrize(
    "damage",
    [
        {"steps": "oops"},
        {"cards": "oops"},
        {"day": "oops"},
        {"number": "oops"},
        {"variant": "klondike/draw7"},
        {"played_at": 1e300},
        {"elapsed_ms": "oops"},
        {"won_at": 1e9},
    ],
    ids=str,
)
def test_a_damaged_row_harms_only_itself(app, tab, damage):
    store(tab, 2, won=True)
    with app.state.database.begin() as db:
        db.execute(games.update().where(games.c.id == tab.play("draw")["state"]["id"]), damage)
    assert tab.figures("time moves") == "1:30 120"


@pytest.mark.parametrize(("days_ago", "period"), [(10, "day"), (60, "week"), (900, "month")])
def test_the_chart_widens_its_periods_to_reach_the_first_game(tab, days_ago, period):
    store(tab, 2, days_ago)
    store(tab, 3, won=True)
    store(tab, 4)
    html = page(tab)
    assert f"Games per {period}" in html
    assert "<td>2</td><td>1</td><td>50%</td>" in html


def test_the_page_has_the_same_days_as_the_table(tab):
    store(tab, 2, day=str(Clock().today()), won=True)
    assert days_in(page(tab, "month=2026-05")) == tab.http.post("/api/calendar", json={}).json()
    assert days_in(page(tab))["run"] == tab.http.post("/api/days", json={}).json()
    assert days_in(page(tab))["run"]["current"] == 1


@pytest.mark.parametrize("query", ["page=-1", "draw=2"])
def test_a_bad_address_names_its_cause(tab, query):
    response = tab.http.get(f"/klondike/statistics?{query}")
    assert (response.status_code, f"“{query.split('=')[0]}”" in response.text) == (400, True)


def test_the_history_lists_every_game_once_with_the_newest_first(tab):
    ids = [store(tab, number, days_ago=number) for number in range(2, 22)]
    both = page(tab) + page(tab, "page=2")
    assert re.findall(r"/klondike/review/([\w-]+)", both) == ids
    assert page(tab, "page=99") == page(tab, "page=2")


def test_only_its_own_player_can_resume_or_replay_a_game(app, tab):
    address = f"/klondike/statistics/{store(tab, 2, day='2024-02-29')}"
    other = Tab(app)
    other.open()
    for action, moves in (("resume", 1), ("replay", 0)):
        assert other.http.post(f"{address}/{action}").status_code == 404
        assert tab.http.post(f"{address}/{action}").url.path == "/klondike"
        state = tab.open()["state"]
        assert (state["number"], state["day"], tab.move_count) == (2, "2024-02-29", moves)


@pytest.mark.parametrize(
    ("clock", "shown"),
    [
        ("2026-05-17|120|Europe/Oslo", "2026-01-01T00:30+01:00"),
        ("2026-05-17|-720|Not/Known", "2025-12-31T11:30-12:00"),
        ("2026-05-17|0|../etc", "2025-12-31T23:30+00:00"),
    ],
)
def test_dates_and_times_are_the_browsers(tab, clock, shown):
    store(tab, 2, played_at=datetime(2025, 12, 31, 23, 30, tzinfo=UTC).timestamp())
    tab.http.cookies["kabal_clock"] = clock
    html = page(tab)
    assert f'datetime="{shown}"' in html
    assert days_in(html)["run"]["today"] == "2026-05-17"


@pytest.mark.parametrize("clock", ["oops", "0001-01-01|0|", "9999-12-31|0|UTC", "2026-05-17|9999|"])
def test_the_calendar_offers_no_day_that_is_not_out(tab, clock):
    tab.http.cookies["kabal_clock"] = clock
    last = days_in(page(tab))["run"]["today"]
    assert tab.open(f"day={last}")["state"]["day"] == last


@pytest.mark.parametrize("wrong", [5.0, 253_402_000_000.0], ids=["1970", "9999"])
def test_a_server_with_a_wrong_clock_still_plays_and_counts(tab, monkeypatch, wrong):
    # The tab's own cookie jar would throw its cookie away in 9999.
    tab.http.headers["cookie"] = f"{COOKIE}={tab.http.cookies[COOKIE]}"
    monkeypatch.setattr("time.time", lambda: wrong)
    tab.win()
    assert tab.figures("played won streak") == "1 1 1"
    assert tab.open("day=2026-05-17")["messages"] == []


def test_mistakes_luck_and_lessons_are_told_by_the_players_own_day(tab):
    assert "Only reviewed games count here." in page(tab)
    game_id = tab.play(*["draw"] * 4)["state"]["id"]
    with tab.player() as player:
        note_verdicts(player, game_id, "gap", "up", "up", "bad luck")
    text = page(tab)
    assert tab.figures("mistakes luck") == "3 1"
    assert re.findall(r'data-kind="(\w+)"', text) == ["up", "gap"]
    assert "reviewed count here: 1 so far." in text
    assert 'href="/lessons/"' in text
    assert "3 øvelser venter i dag" in page(tab, "lang=nb")
    with tab.player() as player:
        for lesson in lessons.of_game(player.saves, game_id):
            clock = Clock(day=date(2025, 5, 16))
            lessons.record_try(player.saves, clock, lesson.key, is_right=lesson.moment.step > 0)
    for day, words in (16, "The next comes back on 17 May."), (17, "1 lesson is due today"):
        tab.http.cookies["kabal_clock"] = f"2025-05-{day}|120|Europe/Oslo"
        assert words in page(tab)


def test_wins_are_split_by_the_grade_of_the_deal(tab):
    rules = rules_for("klondike")
    for number in shelf(rules, "hard")[:2]:
        tab.open(f"deal={number}")
        tab.play("draw")
    tab.win()
    rows = re.findall(r'data-grade="(\w+)".*?"quiet">(.*?)<', page(tab), re.DOTALL)
    unplayed = dict.fromkeys(["easy", "medium"], "None played")
    assert dict(rows) == unplayed | {"hard": "0 of 2", "none": "1 of 1"}


def test_puzzles_show_once_one_is_tried(tab):
    assert 'data-figure="level"' not in page(tab)
    with tab.player() as player:
        daily = puzzling.daily(player.saves, player.clock).id
        for solved in (False, True):
            puzzling.record(player.saves, player.clock, daily, solved=solved)
        level = puzzling.summary(player.saves, player.clock).rating
    assert tab.figures("puzzles first-try level puzzle-days") == f"1 0 {level} 1"
