"""The guide's page, and the route that judges a move."""

import re

import pytest
from fastapi.testclient import TestClient

from kabal.app.hinting import tip_link
from kabal.coach.explaining.wording import in_english
from kabal.games import GAMES
from kabal.games.guides.index import GUIDES
from tests.support.api import Tab, running_app


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with running_app(tmp_path_factory.mktemp("data")) as app:
        yield TestClient(app)


def attempt(http, place, **body):
    game, step = place.split("/")
    return http.post(f"/api/{game}/guide/{step}", json=body)


@pytest.mark.parametrize("game", GAMES)
def test_the_page_has_every_call_out_and_links_to_the_other_guides(http, game):
    page = http.get(f"/{game}/rules").text
    assert page.count('class="badge"') == sum(len(step.callouts) for step in GUIDES[game].steps)
    assert set(re.findall(r'href="/([a-z-]+)/rules"', page)) == set(GAMES) - {game}


@pytest.mark.parametrize("game", GAMES)
def test_each_rule_of_thumb_that_a_hint_links_to_has_its_anchor(http, game):
    anchors = set(re.findall(r'<li id="([^"]+)"', http.get(f"/{game}/rules").text))
    links = [tip_link(game, name, in_english) for name in GUIDES[game].tips]
    assert {link.anchor for link in links} == anchors
    assert tip_link(game, "no-such-tip", in_english) is None


@pytest.mark.parametrize("game", GAMES)
def test_the_pictures_use_only_parts_that_the_deck_has(http, game):
    used = set(re.findall(r'deck\.svg#([^"]+)', http.get(f"/{game}/rules").text))
    assert set() < used <= set(re.findall(r'id="([^"]+)', http.get("/static/art/deck.svg").text))


@pytest.mark.parametrize(
    ("game", "points"),
    [
        ("klondike", "+5 +10 −15 +5"),
        ("forty-thieves", "+5 +10 −15"),
        ("spider", "500 −1 +100"),
        ("freecell", "+10"),
        ("pyramid", "+5 +25 +50 +75 +100 +150 +250 +500"),
        ("tripeaks", "+1 +2 +3 −5 +15 +15 +30"),
    ],
)
def test_the_page_shows_the_score_tables(http, game, points):
    def cells(name):
        table = re.search(rf'<table id="{name}".*?</table>', page, re.DOTALL)[0]
        return [cell.removeprefix("+") for cell in re.findall(r"<td>(.*?)</td>", table)]

    page = http.get(f"/{game}/rules").text
    assert cells("points") == points.replace("+", "").split()
    assert ('id="vegas"' in page) == (game == "klondike")
    if game == "klondike":
        assert cells("vegas") == ["−52", "5", "−5"]
    assert " ".join(cells("times")) == "−10 200 −36 55 −60 33 −120 16 −200 10"


def test_large_faces_change_nothing_but_the_faces(http):
    tab = Tab(http.app)
    tab.open()
    classic = tab.http.get("/pyramid/rules").text
    tab.set_options(large_faces=True)
    large = tab.http.get("/pyramid/rules").text
    assert "#classic-" in classic
    assert large.partition("<main>")[2] == classic.partition("<main>")[2].replace(
        "#classic-", "#large-"
    ).replace('"classic"', '"large"')


def test_the_language_in_the_address_is_used_and_passed_on(http):
    page = http.get("/klondike/rules?lang=nb").text
    assert "Legg hjerter 9 på spar 10." in page
    assert 'aria-label="Kolonne 1: hjerter 9. Kolonne 2: kløver 4.' in page
    assert 'href="/spider/rules?lang=nb"' in page


@pytest.mark.parametrize(
    ("place", "body", "verdict", "words"),
    [
        ("klondike/building", {"source": "t1", "target": "t3"}, "done", "Red on black"),
        ("klondike/building", {"source": "t1", "target": "t4"}, "illegal", "other colour"),
        ("klondike/building", {"source": "t2"}, "illegal", "nowhere to go"),
        ("klondike/empty-column", {"source": "t2", "target": "t1"}, "illegal", "Only a king"),
        ("klondike/drawing", {"source": "s"}, "done", "draw whenever you like"),
        ("klondike/building", {"source": "s"}, "other", "allowed too"),
        ("klondike/drawing", {"source": "w"}, "right", "Click the stock"),
        (
            "klondike/foundations",
            {"played": ["t2-f1"], "source": "t4", "target": "f4"},
            "done",
            "you have won",
        ),
        ("spider/fill-first", {"source": "s"}, "illegal", "Fill every empty column"),
        ("spider/runs", {"source": "t1", "size": 4}, "illegal", "run in one suit"),
        ("spider/runs", {"source": "t1", "size": -1}, "illegal", "so many cards"),
        ("spider/runs", {"source": "t1", "size": 3, "target": "t5"}, "other", "allowed too"),
        ("spider/runs", {"source": "x"}, "illegal", "no pile"),
        ("forty-thieves/runs", {"source": "t1", "size": 2, "target": "t2"}, "illegal", "empty"),
    ],
)
def test_an_attempt_from_a_page_of_the_first_release_is_judged(http, place, body, verdict, words):
    answer = attempt(http, place, **body).json()
    assert answer["verdict"] == verdict
    assert words in answer["message"]
    moved = len(answer["played"]) - len(body.get("played", []))
    assert moved == (verdict in {"right", "done"})


def test_a_page_of_the_first_release_gets_a_picture_that_it_can_go_on_with(http):
    picture = attempt(http, "klondike/draw-three", source="w").json()["picture"]
    assert (picture.count('class="arrow"'), picture.count('class="badge"')) == (1, 0)
    assert (
        'data-pile="w" data-size="1" data-box="39.09% 5.02% 19.84% 31.92% "'
        ' aria-pressed="false" aria-label="4 of spades, Waste"'
    ) in picture


def test_a_command_is_answered_with_the_piles_that_show_and_in_the_readers_language(http):
    def tried(**command):
        path, headers = "/api/klondike/practice/building", {"Accept-Language": "nb"}
        return http.post(path, json={"command": command}, headers=headers)

    refused = tried(action="drop", card=None, source="t1", piles=["t4"]).json()
    assert (refused["verdict"], refused["played"]) == ("illegal", [])
    assert "farge" in refused["objection"]
    assert refused["prompt"] == "Legg hjerter 9 på spar 10."
    done = tried(action="move", move="t1-t3").json()
    assert (done["verdict"], done["objection"], done["played"]) == ("done", None, ["t1-t3"])
    assert [pile["name"] for pile in done["table"]["piles"]] == ["t1", "t2", "t3", "t4"]
    assert done["table"]["piles"][2]["faces"] == ["TS", "9H"]
    assert "kort nummer 999" in tried(action="tap", card=999).json()["objection"]
    assert tried(action="drop", card=None, source="t1", piles=[]).json()["verdict"] == "illegal"
    assert tried(action="undo").status_code == 422


def test_what_does_not_exist_is_refused(http):
    assert http.get("/poker/rules").status_code == 404
    assert attempt(http, "klondike/juggling", source="s").status_code == 404
    assert attempt(http, "poker/table", source="s").status_code == 404


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"played": ["draw"]}, 400, "about another"),
        ({"played": ["t1-t3", "draw"]}, 400, "about another"),
        ({"played": ["t1-t4"]}, 400, "other colour"),
        ({"played": ["jump"]}, 400, "not a move"),
        ({"played": ["draw"] * 9}, 422, "at most 8"),
        ({"source": "t" * 17}, 422, "at most 16"),
        ({"target": ""}, 422, "target"),
        ({"size": "many"}, 422, "size"),
    ],
)
def test_a_bad_attempt_is_refused_with_its_cause(http, body, status, cause):
    answer = attempt(http, "klondike/building", **{"source": "t1"} | body)
    assert answer.status_code == status
    assert cause in answer.json()["error"]


def test_the_guide_leaves_the_players_game_alone(http):
    tab = Tab(http.app)
    before = tab.open("deal=1")["state"]
    tab.http.get("/klondike/rules")
    assert attempt(tab.http, "klondike/table", source="s").json()["verdict"] == "done"
    assert tab.open()["state"] == before
