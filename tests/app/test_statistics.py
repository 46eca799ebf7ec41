"""The statistics page: what counts, what sets a record, and the history."""

import re
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from harness.tables import easy_deal
from kabal.app.links import today
from kabal.app.records import new_record
from kabal.engine.cards import parse_cards
from kabal.engine.deals import Deal
from kabal.games import GAMES, rules_for
from kabal.server.http.visitor import COOKIE
from kabal.server.store.games import add_game
from kabal.server.store.players import find_player
from kabal.server.store.tables import games
from tests.support.api import Tab

CARDS, _ = easy_deal()
KLONDIKE = rules_for("klondike")


def page(tab, query=""):
    response = tab.http.get(f"/{tab.game}/statistics?{query}")
    assert response.status_code == 200, response.text
    return response.text


def results(tab, query=""):
    return re.findall(r'data-result="(\w+)"', page(tab, query))


def store(tab, deal, days_ago=0, **fields):
    """Put a game straight into the player's past, and return its id."""
    when = time.time() - 86_400 * days_ago
    deal = Deal.numbered(KLONDIKE, deal) if isinstance(deal, int) else deal
    usual = {"steps": "draw", "cursor": 1, "revision": 1, "created_at": when, "played_at": when}
    if fields.pop("won", False):
        usual |= {"won_at": when, "won_ms": 90_000, "won_moves": 120, "won_points": 600}
    if fields.pop("peeked", False):
        usual["peeked_at"] = when - 1
    with tab.http.app.state.database.begin() as db:
        record = new_record(find_player(db, tab.http.cookies[COOKIE]).id, deal)
        add_game(db, record._replace(**usual | fields))
    return record.id


@pytest.mark.parametrize("game", GAMES)
def test_a_stranger_sees_an_empty_page_and_gets_no_cookie(app, game):
    tab = Tab(app, game=game)
    assert tab.figures("played won rate time") == "0 0 - -"
    assert "Resultatene dine" in page(tab, "lang=nb")
    assert not tab.http.cookies


def test_a_game_counts_from_its_first_move_and_in_its_own_variant(tab):
    assert tab.figures("played") == "0"
    tab.play("draw", "undo")
    assert tab.figures("played rate") == "1 0%"
    tab.open("draw=3")
    assert (tab.figures("played"), tab.figures("played", "draw=1")) == ("0", "1")


def test_a_win_sets_the_records_that_the_table_showed(tab):
    tab.win(seconds=75)
    score = tab.state["score"]
    total = score["points"] + score["time_penalty"] + score["time_bonus"]
    assert tab.figures("rate time score moves") == f"100% 1:15 {total} {tab.move_count}"
    tab.set_options(scoring="standard")
    assert tab.figures("score") == str(score["points"])


def test_a_win_counts_once(tab):
    tab.win()
    tab.play("undo")
    assert tab.figures("won") == "1"
    tab.play("redo", elapsed_ms=99_000)
    assert tab.figures("played won streak time") == "1 1 1 1:00"
    tab.win(seconds=40)
    tab.open(f"cards={CARDS}")
    tab.play("draw")
    tab.open("deal=2")
    assert tab.figures("played won streak best-streak time") == "1 1 1 1 0:40"
    assert results(tab) == ["unfinished", "won", "won"]


def test_only_a_game_that_has_left_the_table_breaks_a_streak(tab):
    for number, won in enumerate([True, True, True, False, True, True], 2):
        store(tab, number, days_ago=10 - number, won=won)
    tab.play("draw")
    assert tab.figures("played won streak best-streak") == "7 5 2 3"
    tab.open("deal=99")
    assert tab.figures("played won streak best-streak") == "7 5 0 3"


def test_going_back_to_a_lost_game_does_not_mend_the_streak(tab):
    cards, moves = easy_deal()
    store(tab, 2, days_ago=5, won=True)
    lost = store(tab, Deal.of_cards(KLONDIKE, parse_cards(cards)), days_ago=4)
    store(tab, 3, days_ago=3, won=True)
    tab.ask("play-on", game_id=lost, step=0)
    assert tab.figures("streak best-streak") == "1 1"
    tab.play(*moves)
    assert tab.figures("won streak best-streak") == "3 1 1"


def test_a_peek_in_an_earlier_try_marks_the_win(tab):
    store(tab, 2, days_ago=2, won=True)
    store(tab, Deal.of_cards(KLONDIKE, parse_cards(CARDS)), days_ago=1, revision=0, peeked=True)
    tab.win(seconds=10)
    assert results(tab) == ["helped", "won"]
    assert tab.figures("played won streak best-streak time moves") == "2 2 1 1 1:30 120"


def test_a_peek_after_the_win_or_under_other_rules_marks_nothing(tab):
    store(tab, Deal.numbered(rules_for("klondike", draw=3), 2), days_ago=3, peeked=True)
    store(tab, 2, days_ago=2, won=True, peeked_at=time.time())
    assert results(tab) == ["won"]


@pytest.mark.parametrize(
    "damage",
    [
        {"steps": "oops"},
        {"cards": "oops"},
        {"day": "oops"},
        {"number": "oops"},
        {"draw": 7},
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


def test_the_calendar_marks_each_days_best_result(tab):
    store(tab, 2, 3, day="2024-02-29", won=True)
    store(tab, 2, 2, day="2024-02-29")
    store(tab, 3, day="2024-02-02", won=True, peeked=True)
    store(tab, 4, day="2024-02-03")
    html = page(tab, "month=2024-02")
    days = re.findall(r'class="day (\w*)" href="/klondike\?day=2024-02-(\d+)&amp;draw=1"', html)
    assert len(days) == 29
    assert [d for d in days if d[0]] == [("helped", "02"), ("unfinished", "03"), ("won", "29")]


def test_the_calendar_ends_today(tab):
    html = page(tab, "month=9999-12")
    assert f"day={today()}" in html
    assert f"day={today() + timedelta(days=1)}" not in html
    assert "Next month" not in html
    assert f"day={date(1900, 1, 1)}" in page(tab, "month=0001-01")


@pytest.mark.parametrize("query", ["month=may", "page=-1", "draw=2"])
def test_a_bad_address_names_its_cause(tab, query):
    response = tab.http.get(f"/klondike/statistics?{query}")
    assert (response.status_code, f"“{query.split('=')[0]}”" in response.text) == (400, True)


def test_the_history_lists_every_game_once_with_the_newest_first(tab):
    ids = [store(tab, number, days_ago=number) for number in range(2, 22)]
    both = page(tab) + page(tab, "page=2")
    assert re.findall(r"/klondike/review/(\w+)", both) == ids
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
    assert re.search(r'aria-label="17 May 2026" aria-current="date"', html)


@pytest.mark.parametrize("clock", ["oops", "0001-01-01|0|", "9999-12-31|0|UTC", "2026-05-17|9999|"])
def test_the_calendar_offers_no_day_that_is_not_out(tab, clock):
    tab.http.cookies["kabal_clock"] = clock
    last = re.findall(r"day=([\d-]+)", page(tab))[-1]
    assert tab.open(f"day={last}")["state"]["day"] == last
