"""Addresses, links and the choice of language."""

import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from fastapi.testclient import TestClient

from harness.tables import easy_deal
from tests.support.api import Tab, running_app

CARDS = easy_deal()[0].split()


def language_of(response):
    return re.search(r'<html[^>]* lang="(\w+)"', response.text)[1]


@pytest.mark.parametrize("path", ["/", "/klondike", "/Klondike/", "/klondike?utm_source=friend"])
def test_the_table_is_served_with_files_from_this_host_only(tab, path):
    response = tab.http.get(path)
    assert response.status_code == 200
    assert 'data-action="undo"' in response.text
    addresses = re.findall(r'(?:src|href)="([^"#]+)', response.text)
    assert any(address.endswith(".js") for address in addresses)
    assert [address for address in addresses if urlsplit(address).netloc] == []
    assert {tab.http.get(address).status_code for address in set(addresses)} == {200}


@pytest.mark.parametrize("path", ["/poker", "/klondike/nothing", "/static/nothing.js"])
def test_an_unknown_address_gets_a_page_that_says_so(tab, path):
    response = tab.http.get(path)
    assert response.status_code == 404
    assert "no page at this address" in response.text


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("cards=" + ",".join(CARDS[:-1]), "lacks KS"),
        ("cards=" + ",".join([*CARDS[:-1], "AS"]), "too many of AS"),
        ("cards=AS,ZZ", "“zz” is not a card"),
        ("deal=0", "from 1 to"),
        ("deal=", "from 1 to"),
        ("deal=9007199254740992", "from 1 to"),
        ("deal=1&deal=2", "twice"),
        ("deal=1&cards=AS", "not both"),
        ("day=2026-02-30", "must be “today” or a date"),
        ("draw=2", "1, 3"),
        ("draw=three", "“three”"),
        ("suits=2", "no “suits” option"),
        ("scoring=money", "timed, standard, vegas"),
        ("passes=on", "must be a small number"),
        ("lang=sv", "nb, en"),
        ("scoring=standard&draw=2", "1, 3"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_link_names_the_cause_and_changes_nothing(tab, query, cause):
    tab.play("draw")
    page, opening = tab.http.get(f"/klondike?{query}"), tab.post("open", query=query)
    assert (page.status_code, opening.status_code) == (400, 400)
    assert cause.lower() in unescape(page.text).lower()
    assert cause.lower() in opening.json()["error"].lower()
    assert tab.twin().state == tab.state


def test_text_from_a_link_stays_text(tab):
    page = tab.http.get("/klondike", params={"deal": "<b>{0}</b>"}).text
    assert "&lt;b&gt;{0}&lt;/b&gt;" in page


def test_a_link_sets_the_draw_the_scoring_and_the_deal_in_any_letter_case(tab):
    state = tab.open("Draw=3&SCORING=Standard&deal=%23+1+234")["state"]
    assert (state["settings"], state["number"]) == ({"draw": 3}, 1234)
    assert state["scoring"] == "standard"


@pytest.mark.parametrize("query", ["", "draw=3&deal=9007199254740991", "cards=" + "+".join(CARDS)])
def test_a_shared_link_gives_a_friend_the_same_deal_whatever_they_played_last(app, tab, query):
    tab.open(query)
    path = tab.http.get("/api/klondike/share").json()["path"]
    friend = Tab(app)
    friend.open("draw=3")
    assert friend.http.get(path).status_code == 200
    friend.open(urlsplit(path).query)
    draws = ["draw"] * 8
    assert friend.play(*draws)["state"]["view"] == tab.play(*draws)["state"]["view"]


@pytest.mark.parametrize(
    ("asked_at", "lan", "host", "only_here"),
    [
        ("127.0.0.1", None, "127.0.0.1", True),
        ("localhost", "192.0.2.7", "192.0.2.7", False),
        ("kabal.local", "192.0.2.7", "kabal.local", False),
    ],
)
def test_a_shared_link_says_who_can_open_it(tmp_path, asked_at, lan, host, only_here):
    with running_app(tmp_path, lan_address=lan) as app:
        tab = Tab(app)
        tab.http = TestClient(app, base_url=f"http://{asked_at}:8752")
        tab.open("deal=7")
        link = tab.http.get("/api/klondike/share").json()
    assert link["address"] == f"http://{host}:8752/klondike?draw=1&deal=7&scoring=timed"
    assert link["only_here"] == only_here


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("nb-NO,nb;q=0.9,en;q=0.8", "nb"),
        ("nn", "nb"),
        ("NO", "nb"),
        ("en-GB,en;q=0.9,nb;q=0.8", "en"),
        ("en;q=0.5, nb; q=0.75", "nb"),
        ("sv,no;q=0.5", "nb"),
        ("nb;q=0", "en"),
        ("de,fr", "en"),
        ("*", "en"),
        ("", "en"),
        (";;q=,", "en"),
    ],
)
def test_the_browser_chooses_the_language(tab, header, language):
    assert language_of(tab.http.get("/", headers={"Accept-Language": header})) == language


def test_the_option_overrides_the_browser_and_a_link_overrides_both(tab):
    tab.set_options(language="nb")
    page = tab.http.get("/", headers={"Accept-Language": "en"})
    assert language_of(page) == "nb"
    assert "Angre" in page.text
    assert language_of(tab.http.get("/?lang=en")) == "en"


def test_the_api_describes_itself(tab):
    assert "/api/{game}/commands" in tab.http.get("/openapi.json").json()["paths"]


def test_a_page_may_load_nothing_from_another_host(tab):
    assert "default-src 'self'" in tab.http.get("/").headers["Content-Security-Policy"]


def test_the_review_page_says_what_a_look_back_costs(tab):
    assert "From now on" in tab.http.get(f"/klondike/review/{tab.state['id']}").text
    tab.win()
    assert "Your win counts as before" in tab.http.get(f"/klondike/review/{tab.state['id']}").text
