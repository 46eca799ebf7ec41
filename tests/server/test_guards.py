"""Other sites, other hosts, and the limits."""

import pytest
from fastapi.testclient import TestClient

from kabal.server import limits
from kabal.server.http import gate, visitor
from kabal.server.http.visitor import COOKIE
from kabal.server.limits import network_of
from kabal.server.routes import data
from kabal.server.store.players import find_player
from tests.support.api import Tab, running_app


@pytest.mark.parametrize("path", ["/", "/data", "/klondike/rules", "/nowhere", "/health"])
def test_every_answer_has_the_protective_headers(tab, path):
    headers = tab.http.get(path).headers
    policy = headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.example"},
        {"origin": "http://testserver:8000"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_another_site_can_link_to_a_page_and_do_nothing_else(tab, headers):
    playing = tab.play("draw")["state"]
    replay = f"/klondike/statistics/{playing['id']}/replay"
    for path in ("/api/data/delete", "/api/klondike/commands", replay):
        assert tab.http.post(path, json=tab.batch("draw"), headers=headers).status_code == 403
    assert tab.http.get("/api/data/export", headers=headers).status_code == 403
    assert tab.http.get("/klondike?deal=2", headers=headers).status_code == 200
    assert tab.twin().state == playing


def test_our_own_page_passes(tab):
    tab.http.headers.update({"origin": "http://testserver", "sec-fetch-site": "same-origin"})
    assert tab.play("draw")["state"]["revision"] == 1


def test_only_names_that_a_stranger_cannot_own_are_answered(tmp_path):
    ours = ["localhost:8752", "127.0.0.1", "[::1]:80", "192.168.1.5", "Pi.local", "KABAL.example"]
    others = ["other.example", "127.0.0.1.other.example", "other.example@localhost", "[", ""]
    with running_app(tmp_path, domains=frozenset({"kabal.example"})) as app:
        answers = [Tab(app).http.get("/", headers={"host": host}) for host in ours + others]
    assert [each.status_code for each in answers] == [200] * len(ours) + [400] * len(others)
    assert "--domain" in answers[-1].text


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_secure_behind_tls(app, scheme):
    response = TestClient(app).post(f"{scheme}://testserver/api/klondike/open", json={})
    assert ("secure" in response.headers["set-cookie"].lower().split("; ")) == (scheme == "https")


def test_a_link_made_on_the_server_itself_names_its_address_on_the_network(tmp_path):
    for lan_address, host in [(None, "localhost"), ("192.168.1.5", "192.168.1.5")]:
        with running_app(tmp_path, lan_address=lan_address) as app:
            tab = Tab.opened(app)
            link = tab.http.post("/api/data/link", headers={"host": "localhost:8752"}).json()
        assert link["address"].startswith(f"http://{host}:8752/join#")
        assert link["only_here"] == (lan_address is None)


@pytest.mark.parametrize("announced", [True, False])
@pytest.mark.parametrize(
    ("path", "size", "limit"),
    [("/api/klondike/open", 64_001, "64 kB"), ("/api/data/import", 1_000_001, "1 MB")],
)
def test_too_large_a_request_is_refused_with_the_limit(  # noqa: PLR0913, PLR0917
    tab, monkeypatch, path, size, limit, announced
):
    monkeypatch.setattr(gate, "LARGEST_FILE_MB", 1)
    response = tab.http.post(path, content=b" " * size if announced else iter([b" " * size]))
    assert response.status_code == 413
    assert limit in response.json()["error"]


def test_new_players_are_limited_for_each_network(tmp_path, monkeypatch):
    monkeypatch.setattr(visitor, "NEW_PLAYERS", limits.NEW_PLAYERS._replace(most=2))
    with running_app(tmp_path) as app:
        first, _ = Tab.opened(app), Tab.opened(app)
        refused = Tab(app).post("open")
        assert (refused.status_code, refused.headers["retry-after"]) == (429, "3600")
        assert "At most 2 new players an hour" in refused.json()["error"]
        assert first.twin().state == first.state
        elsewhere = TestClient(app, client=("198.51.100.7", 1))
        assert elsewhere.post("/api/klondike/open", json={}).status_code == 200


def test_a_network_is_one_ipv4_address_or_one_ipv6_household():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")


def test_imports_are_limited_for_each_network(tab, monkeypatch):
    monkeypatch.setattr(data, "IMPORTED_MB", limits.IMPORTED_MB._replace(most=0))
    assert "At most 0 MB an hour" in tab.import_(tab.export()).json()["error"]


def test_solver_time_is_limited_for_each_player_and_the_game_goes_on(app, tab):
    with app.state.database.begin() as db:
        player = find_player(db, tab.http.cookies[COOKIE])
        limits.SEARCH_MINUTES.add(db, player.id, limits.SEARCH_MINUTES.most - 1e-9)
    # The client waits for the charge, which is made as the answer ends.
    assert "Outlook" in tab.consult("outlook")
    refused = tab.post("review", game_id=tab.state["id"], revision=0)
    assert refused.status_code == 429
    assert "minutes an hour" in refused.json()["error"]
    assert "Hint" in tab.consult("hint")
    assert tab.play("draw")["messages"] == []
    assert "Outlook" in Tab.opened(app).consult("outlook")


def test_a_crash_gets_words_and_the_protective_headers(app, monkeypatch):
    monkeypatch.delattr("kabal.app.player.Player.last_game")
    http = TestClient(app, cookies=Tab.opened(app).http.cookies, raise_server_exceptions=False)
    response = http.get("/")
    assert (response.status_code, "went wrong on the server" in response.text) == (500, True)
    assert "content-security-policy" in response.headers


def test_a_clock_past_its_end_stops_and_the_game_goes_on(tab):
    assert tab.play("draw", elapsed_ms=10**20)["state"]["elapsed_ms"] == 1000 * 3600 * 1000
