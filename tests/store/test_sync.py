"""Devices that are their own hosts, and the server that keeps them in step."""

import json
import time

import pytest

from harness.devices import DeviceTab
from harness.sync_faults import FaultRun
from harness.tables import easy_deal
from kabal.app import quick_replay
from kabal.app.options import Options
from kabal.server import limits
from kabal.server.http.visitor import COOKIE
from kabal.server.routes import sync
from kabal.server.store.sweep import VISIT_SECONDS, sweep
from kabal.server.store.tables import games, players
from tests.support.api import Tab
from tests.support.direct import DirectTab


class Device(DirectTab):
    """A device in the browser of a tab that plays on the server."""

    def __init__(self, browser):
        self.http, self.exchanges = browser.http, []
        self.host = DeviceTab({}, self.post)
        super().__init__(self.host.player)
        self.sync()

    def post(self, request):
        reply = self.http.post("/api/sync", json=request).raise_for_status().json()
        self.exchanges.append((request, reply))
        return reply

    def sync(self):
        self.exchanges.clear()
        outcomes = self.host.sync()
        assert not self.host.replica.has_news
        return outcomes

    def set_options(self, **changes):
        with self.host.transaction():
            return super().set_options(**changes)

    def change(self, **fields):
        with self.host.transaction():
            super().change(**fields)

    def ask(self, route, **body):
        with self.host.transaction():
            return super().ask(route, **body)

    def steps(self):
        return sorted(game.steps for game in self.player.saves.games())


@pytest.fixture
def phone(tab):
    tab.play("draw")
    device = Device(tab)
    device.open()
    return device


@pytest.fixture
def laptop(phone):
    device = Device(phone)
    device.open()
    return device


def settle(*devices):
    for device in 2 * devices:
        device.sync()


def stored_steps(tab):
    return sorted(game["steps"] for game in json.loads(tab.export())["games"])


def damage(tab, **fields):
    with tab.http.app.state.database.begin() as db:
        db.execute(games.update().where(games.c.id == tab.state["id"]), fields)


def test_a_device_takes_over_in_mid_game_and_hands_back(tab):
    device = Device(tab)
    batch = tab.batch("draw", elapsed_ms=5000)
    state = tab.ask("commands", **batch)["state"]
    assert [outcome.changed for outcome in device.sync() + device.sync()] == [True, False]
    repeated = device.ask("commands", **batch)
    assert (repeated["stale"], repeated["state"]) == (False, state)
    tab.state = device.play("draw")["state"]
    assert [outcome.changed for outcome in device.sync()] == [False]
    assert not tab.play("draw")["stale"]
    assert tab.move_count == 3


def test_games_tables_shelves_and_options_travel(tab, phone, laptop):
    phone.win()
    phone.ask("new", replaces=phone.state["id"])
    phone.set_options(theme="dark")
    laptop.set_options(sounds=True)
    settle(phone, laptop)
    assert laptop.player.data() == phone.player.data()
    assert laptop.player.data().shelves
    assert (laptop.player.options.theme, phone.player.options.sounds) == ("dark", True)
    assert tab.open()["state"] == laptop.open()["state"] == phone.open()["state"]
    assert tab.figures("played won") == laptop.figures("played won") == "2 1"


def test_looks_travel_one_by_one(phone, laptop):
    phone.set_options(large_faces=True, back="aurora")
    settle(phone, laptop)
    phone.set_options(four_colours=False)
    laptop.set_options(surface="wood")
    settle(laptop, phone)
    wanted = Options(large_indices=True, back="aurora", surface="wood")
    assert phone.player.options == laptop.player.options == wanted


@pytest.mark.parametrize("is_on", [True, False])
def test_a_device_of_an_earlier_version_sets_both_with_large_faces(tab, phone, is_on):
    tab.set_options(four_colours=True)
    options = phone.post(phone.host.request() | {"options": {"large_faces": is_on}})["options"]
    assert options["large_faces"] == options["large_indices"] == options["four_colours"] == is_on


@pytest.mark.parametrize("has_heard", [False, True])
def test_a_device_that_is_upgraded_late_undoes_no_newer_choice(tab, phone, has_heard):
    chosen = tab.set_options(large_indices=True, back="dragons", dealing="hard").json()
    agreed = chosen if has_heard else {"large_faces": True, "deals": "winnable"}
    rows = {key: text for key, text in phone.host.rows.items() if key != "sync/options"}
    stored = {"large_faces": True} | ({"deals": "hard"} if has_heard else {})
    rows["options"] = json.dumps([json.dumps(stored), True, agreed])
    upgraded = DeviceTab(rows, phone.post)
    with upgraded.transaction() as player:
        assert player.options.large_indices is player.options.four_colours is True
    upgraded.sync()
    assert vars(upgraded.player.options) == tab.open()["state"]["options"] == chosen


def test_a_lost_answer_makes_no_conflict_and_undoes_nothing(tab, phone):
    phone.play("draw", "draw")
    phone.set_options(theme="dark")
    phone.ask("new", replaces=phone.state["id"])
    phone.play("draw")
    phone.post(phone.host.request())
    phone.play("undo")
    phone.set_options(theme="auto")
    state = phone.ask("new", replaces=phone.state["id"])["state"]
    phone.sync()
    assert tab.open()["state"] == state
    assert len(phone.steps()) == 3


def diverge(phone, laptop):
    phone.play("draw")
    move = next(m for m in laptop.player.table("klondike").current().game.legal_moves() if m.size)
    laptop.play(str(move))
    return sorted(["draw;draw", f"draw;{move}"])


def test_both_versions_of_a_game_are_kept_and_the_player_is_told(tab, phone, laptop):
    steps, shown = diverge(phone, laptop), laptop.state["view"]
    phone.sync()
    laptop.sync()
    assert laptop.steps() == stored_steps(tab) == steps
    reply = laptop.open()
    assert (reply["state"]["view"], reply["set_aside"]) == (shown, phone.state["id"])
    assert "Both versions are kept" in reply["messages"][0]
    assert laptop.open()["messages"] == []
    other = Tab(tab.http.app)
    assert other.import_(tab.export()).json()["added"] == 2


def test_a_notice_that_comes_between_two_moves_is_told_once(phone, laptop):
    diverge(phone, laptop)
    left = phone.state["id"]
    phone.ask("new", replaces=left)
    laptop.sync()
    phone.play("draw")
    phone.sync()
    assert "Both versions are kept" in phone.play("draw")["messages"][0]
    assert phone.play("draw")["messages"] == []


def test_the_same_moves_on_two_devices_make_one_game(phone, laptop):
    phone.play("draw", "draw")
    laptop.play("draw")
    settle(laptop, phone)
    assert phone.steps() == laptop.steps() == ["draw;draw;draw"]


def test_a_win_counts_once_and_the_earliest_win_and_help_stand(phone, laptop):
    cards, moves = easy_deal()
    phone.open(f"cards={cards}")
    settle(phone, laptop)
    laptop.open()
    phone.play(*moves, elapsed_ms=90_000)
    laptop.play(*moves, elapsed_ms=30_000)
    first = time.time()
    phone.change(peeked_at=first + 1)
    laptop.change(peeked_at=first)
    settle(laptop, phone)
    assert phone.player.data() == laptop.player.data()
    assert laptop.figures("played won helped best_ms") == "2 1 0 90000"
    assert phone.player.saves.on_table("klondike").peeked_at == first


def test_a_stale_table_follows_and_a_played_one_is_set_aside(tab, phone, laptop):
    tab.open("deal=2")
    tab.play("draw")
    phone.open()
    phone.sync()
    reply = phone.open()
    assert (reply["state"]["id"], reply["messages"]) == (tab.state["id"], [])
    laptop.play("draw")
    laptop.sync()
    reply = laptop.open()
    assert (reply["state"]["number"], reply["set_aside"]) == (1, tab.state["id"])
    assert "another device" in reply["messages"][0]


def test_going_straight_back_to_a_game_takes_the_leaving_back_everywhere(phone, laptop):
    left = phone.state["id"]
    phone.ask("new", replaces=left)
    settle(phone, laptop)
    phone.ask("resume", game_id=left)
    settle(phone, laptop)
    assert [game.left_at for game in laptop.player.saves.games()] == [None]


def join(tab, owner):
    code = owner.http.post("/api/data/link").json()["address"].partition("#")[2]
    tab.http.post("/api/data/join", json={"code": code}).raise_for_status()


def test_after_a_join_a_device_has_the_games_of_both(app, tab, phone):
    owner = Tab.opened(app, "deal=2")
    owner.play("draw", "draw", "draw")
    owner.set_options(theme="dark")
    phone.play("draw")
    join(tab, owner)
    phone.sync()
    assert phone.steps() == stored_steps(owner) == ["draw;draw", "draw;draw;draw"]
    assert phone.player.options.theme == "dark"


@pytest.mark.parametrize("has_joined", [False, True])
def test_a_deleted_player_does_not_come_back(app, tab, phone, has_joined):
    phone.play("draw")
    late = phone.host.request()
    if has_joined:
        join(tab, Tab.opened(app))
    tab.http.post("/api/data/delete")
    assert phone.sync()[0].changed
    phone.post(late)
    assert phone.steps() == stored_steps(tab) == []


def test_a_visitor_who_was_swept_away_comes_back_with_their_offline_games(app, tab):
    device = Device(tab)
    device.set_options(theme="dark")
    device.sync()
    device.open()
    state = device.play("draw")["state"]
    with app.state.database.begin() as db:
        sweep(db, time.time() + 2 * VISIT_SECONDS)
    device.sync()
    assert tab.open()["state"] == state


def test_a_server_restored_from_a_backup_gets_back_what_it_lost(app, tab, phone):
    phone.win()
    phone.sync()
    with app.state.database.begin() as db:
        db.execute(games.delete().where(games.c.id == phone.state["id"]))
        db.execute(
            players.update().where(players.c.id == phone.exchanges[0][1]["player"]), {"stamp": 1}
        )
    phone.sync()
    assert tab.figures("played won") == "2 1"


@pytest.mark.parametrize(
    "fields",
    [
        {"number": 2},
        {"won_at": 1e9, "won_ms": 0, "won_moves": 1, "won_points": 0},
        {"last_batch": "\0"},
        {"steps": "DRAW"},
    ],
)
def test_a_refused_game_stays_is_told_of_and_stops_no_other(tab, phone, fields):
    phone.open("deal=3")
    phone.play("draw")
    phone.change(**fields)
    phone.win()
    phone.sync()
    assert (len(phone.steps()), len(stored_steps(tab))) == (3, 2)
    assert "refused a game" in phone.open()["messages"][0]
    phone.sync()
    assert phone.open()["messages"] == []


@pytest.mark.parametrize("steps", ["draw;f1-t1", "drawdraw", "draw;", "draw;{}", "draw\0"])
def test_new_moves_are_replayed_from_where_the_last_ones_ended(phone, steps):
    record = phone.player.saves.on_table("klondike")
    assert quick_replay.is_playable(record)
    assert quick_replay.work_in(record._replace(steps="draw;draw")) == len(";draw")
    assert not quick_replay.is_playable(record._replace(steps=steps))
    assert not quick_replay.is_playable(record._replace(cursor=2))
    assert not quick_replay.is_playable(record._replace(number=2))


def test_the_servers_copy_restores_a_damaged_row(phone):
    phone.host.rows[f"game/{phone.state['id']}"] = "[[torn"
    phone.sync()
    reply = phone.open()
    assert (phone.move_count, "server's copy" in reply["messages"][0]) == (1, True)
    assert phone.steps() == ["[[torn", "draw"]


@pytest.mark.parametrize("fields", [{"steps": "f1-f2"}, {"day": "never"}, {"lineage": "?"}])
def test_a_devices_copy_mends_a_damaged_one_on_the_server(tab, phone, fields):
    damage(tab, **fields)
    phone.play("draw")
    phone.sync()
    assert phone.steps() == stored_steps(tab) == ["draw;draw"]


def test_any_damaged_row_leaves_the_exchange_working(phone):
    phone.set_options(theme="dark")
    phone.ask("new", replaces=phone.state["id"])
    phone.sync()
    for key, text in dict(phone.host.rows).items():
        for damaged in ("?", text.rpartition("true")[0] + "false,[7]]"):
            phone.host.rows[key] = damaged
            phone.sync()
    assert "draw" in phone.steps()


def test_a_long_history_goes_in_pages_and_then_costs_nothing(tab, phone):
    record = phone.player.saves.on_table("klondike")
    with phone.host.transaction():
        phone.player.saves.add_games([record._replace(id=f"copy{n}") for n in range(130)])
    assert len(phone.sync()) > 2
    other = Device(tab)
    assert (len(other.exchanges), len(other.steps())) == (2, 131)
    other.sync()
    assert [(request["games"], reply["games"]) for request, reply in other.exchanges] == [({}, {})]


def test_limits_and_malformed_offers_are_named(phone, monkeypatch):
    phone.play("draw")
    offer = phone.host.request()

    def refusal(**given):
        response = phone.http.post("/api/sync", **given)
        return f"{response.status_code} {response.json()['error']}"

    assert refusal(content=b" " * 500_001) == "413 A request can be at most 500 kB."
    assert "not JSON" in refusal(content=b"{")
    assert "body.format" in refusal(json=offer | {"format": 2})
    assert "at most 100" in refusal(json=offer | {"games": dict.fromkeys(range(101))})
    monkeypatch.setattr(sync, "IMPORTED_MB", limits.IMPORTED_MB._replace(most=0))
    game = offer["games"][phone.state["id"]]
    lineage = game["lineage"]
    game["lineage"] += f" {lineage.rpartition(' ')[2]}" * 200
    assert refusal(json=offer).startswith("429 At most 0 MB an hour")
    game["lineage"] = lineage
    game["record"]["steps"] = ";".join(["draw"] * 500)
    assert refusal(json=offer).startswith("429 At most 0 MB an hour")


def test_an_exchange_renews_the_cookie(tab, phone):
    response = phone.http.post("/api/sync", json=phone.host.request())
    assert response.cookies[COOKIE] == tab.http.cookies[COOKIE]


def test_all_agree_after_kills_drops_delays_and_repeats(app):
    report = FaultRun(app, seed=1).run(faults=40)
    assert report.faults.keys() == {"kill", "drop", "delay", "repeat"}
    assert (report.lost_moves, report.lost_wins, report.differing) == (0, 0, 0)


def test_devices_agree_on_the_vegas_total_after_a_fork_and_a_reset(tab, phone, laptop):
    def totals():
        for device in (phone, laptop, phone):
            device.sync()
        on_server = tab.figures("vegas-total", "passes=1&lang=en")
        return [sum(each.statistics("passes=1").vegas) for each in (phone, laptop)], on_server

    cards, moves = easy_deal()
    phone.open(f"cards={cards}&scoring=vegas")
    phone.play(moves[0])
    assert totals() == ([-47, -47], "\N{MINUS SIGN}47")
    laptop.open()
    laptop.play("draw")
    phone.play(*moves[1:12])
    assert totals() == ([8, 8], "8")
    assert tab.post("reset-total").json()["other_deals"] == 0
    laptop.open("deal=2&scoring=vegas")
    laptop.play("draw")
    assert totals() == ([-52, -52], "\N{MINUS SIGN}52")
