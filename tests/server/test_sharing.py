"""Links that hold a result to beat, or a whole game."""

import json
import random
import re

import pytest
from fastapi.testclient import TestClient

import kabal
from harness.deals import MISTAKE, WIN_DRAWING_ONE
from harness.tables import easy_deal
from kabal import Game, KabalError
from kabal.app.clock import Clock
from kabal.app.links import Challenge, link_to
from kabal.app.memory import MemorySaves
from kabal.app.move_code import MOST_LINKED_MOVES, DamagedLinkError, read_moves, spell_moves
from kabal.app.player import Player
from kabal.app.sharing import linked_game
from kabal.engine.deals import Deal
from kabal.engine.errors import IllegalMoveError
from kabal.games import all_rules
from kabal.server import limits
from tests.support.api import Tab, running_app

# Links like these are out in the world, so they can never change.
WON = (
    "/klondike/review?draw=1&deal=79&beat=185,106&moves=lY8i1rcz21gkdQRXzrQS7VfkhECB0Yyky6qr2HQhw"
    "HCV135h0fFdNL9HYSFkV7FB45y1Q8ojMN1TMIZEYLXDVoMhRobKwatRF8Z2HEFm6DoDcTimDzGG"
)
RELEASED = {
    "/klondike/review?draw=3&passes=3&deal=7&moves=Vg51wgEl0cplUG7": (
        "t5-t1 t7-f2 t4-t6 draw w-t6 draw draw draw w-t7"
    ),
    "/double-klondike/review?draw=1&deal=7&moves=snH6QA0CQfyEiUV2": (
        "t9-f3 draw draw w-t8 t8-t4 draw draw w-f8 t4-t8"
    ),
    "/spider/review?suits=2&deal=7&moves=Fu4dGPTi9FCtRTGSH61": (
        "t4-t2 t9-t2 t5-t7 t1-t9 t3-t4 t9-t1:2 t9-t4 t1-t4:2 draw"
    ),
    "/forty-thieves/review?deal=7&moves=xeF42KDDGA9OyH2": (
        "draw t9-t6 draw w-t7 t6-t1 draw draw t1-t6 t6-t1"
    ),
    "/freecell/review?deal=7&moves=fV7zVrTNN0ShJeY3gqF1": (
        "t3-c3 c3-c2 t2-c3 t5-c1 c3-f3 c2-t8 t6-c4 t2-c2 t8-c3"
    ),
    "/pyramid/review?deal=7&moves=HEPtuH8kWNtM6T1": (
        "draw t28-t24 t25-s w-t18 draw draw draw draw draw"
    ),
    "/tripeaks/review?deal=7&moves=V9dgwG2mW20jd2": (
        "draw t24-w draw t19-w t27-w draw t25-w t28-w draw"
    ),
    WON: WIN_DRAWING_ONE.spelling,
}


def query_of(path):
    return path.partition("?")[2]


def opened(path):
    return linked_game(path.split("/")[1], query_of(path), Clock())


def shared(tab, what):
    return tab.http.get(f"/api/{tab.game}/share?what={what}").raise_for_status().json()["path"]


def challenge_in(query):
    return Player(MemorySaves()).link("klondike", query).challenge


@pytest.mark.parametrize(
    "query",
    [
        "deal=79&beat=185,112",
        "deal=79&beat=185%2C112",
        "BEAT+=+185+,%20112+&Deal=79&helped=No",
        "day=2026-05-17&beat=185,112&beat=185,112",
        f"cards={easy_deal()[0]}&beat=185,112",
    ],
    ids=range(5),
)
def test_a_result_to_beat_is_read_as_people_paste_it(query):
    assert challenge_in(query) == Challenge(185, 112, helped=False)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("draw=1&beat=185,112", "no deal to beat it on"),
        ("deal=1&beat=1,1&beat=2,2", "“beat” twice"),
        ("deal=1&beat=1,1&helped=maybe", "“helped” must be one of yes, no"),
        *(
            (f"deal=1&beat={value}", "such as 185,112")
            for value in ("", "185", "3:05,112", "-1,5", "5,0", "5,10001", "1,2,3", "9" * 99 + ",1")
        ),
    ],
)
def test_a_bad_result_to_beat_names_its_cause(query, cause):
    with pytest.raises(KabalError, match=cause):
        challenge_in(query)


def test_a_challenge_gives_a_friend_the_deal_and_the_result(app, tab):
    assert tab.http.get("/api/klondike/share?what=challenge").status_code == 400
    tab.open("deal=79")
    tab.play(*WIN_DRAWING_ONE.moves[:50])
    tab.play(*WIN_DRAWING_ONE.moves[50:], elapsed_ms=185_900)
    assert shared(tab, "game") == WON
    assert "beat" not in shared(tab, "deal")
    path = shared(tab, "challenge")
    assert path == "/klondike?draw=1&deal=79&scoring=timed&beat=185,106"
    reply = Tab(app).open(query_of(path))
    assert reply["challenge"] == {"seconds": 185, "moves": 106, "helped": False}
    assert reply["state"]["fingerprint"] == tab.state["fingerprint"]
    assert reply["state"]["fingerprint"] != tab.open("deal=79&draw=3")["state"]["fingerprint"]


@pytest.mark.parametrize("was_won", [False, True])
def test_a_win_after_watching_is_helped_and_its_links_say_so(tab, was_won):
    cards, moves = easy_deal()
    tab.open(f"cards={cards}")
    if was_won:
        tab.play(*moves[:-1], "f1-t1", "t1-f1", elapsed_ms=1000)
        tab.play(moves[-1], elapsed_ms=1000)
    assert tab.post("watched", game_id=tab.state["id"]).status_code == 200
    if was_won:
        assert not tab.play("undo", "redo")["state"]["helped"]
        assert "helped" not in shared(tab, "challenge")
        tab.play(*["undo"] * 3)
    assert tab.play(*(moves[-1:] if was_won else moves), elapsed_ms=5000)["state"]["helped"]
    assert challenge_in(query_of(shared(tab, "challenge"))).helped
    assert opened(shared(tab, "game")).origin.result.helped


@pytest.mark.parametrize(("path", "moves"), RELEASED.items(), ids=range(len(RELEASED)))
def test_a_games_link_means_the_same_for_ever(path, moves):
    game, origin = opened(path)
    assert list(map(str, game.moves)) == moves.split()
    assert origin.path == path


@pytest.mark.parametrize("rules", list(all_rules()), ids=lambda rules: rules.key)
def test_any_game_comes_back_from_a_short_code(rules):
    chance, wandering = random.Random(1), Game.start(Deal.numbered(rules, 5))
    while wandering.cursor < 200 and (legal := wandering.legal_moves()):
        wandering = wandering.play(chance.choice(legal))
    cards, moves = easy_deal(rules)
    won = kabal.deal(rules.game, cards, **dict(rules.settings)).play(*moves)
    for game in (wandering, won, Game.start(won.deal)):
        code = spell_moves(game)
        assert opened(link_to(game.deal, moves=code)).game.moves == game.moves
        assert re.fullmatch("[0-9A-Za-z]+", code)
        assert len(code) <= 9 + 1.7 * len(game.moves)


def test_blanks_and_a_full_stop_do_no_harm():
    assert opened(f"{WON[:90]}%0A+{WON[90:]}).").origin.path == WON


def test_no_cut_or_changed_link_passes_for_a_game():
    cuts = [WON[:length] for length in range(len("/klondike/review"), len(WON))]
    changes = [("=79", "=78"), ("=1&", "=3&"), (",106", ",105"), ("QRX", "QXR"), ("lY8", "ly8")]
    for path in (*cuts, *(WON.replace(*change) for change in changes), WON + "1"):
        with pytest.raises(DamagedLinkError):
            opened(path)


def test_the_engine_has_the_last_word_on_a_links_moves(monkeypatch):
    game = kabal.deal("klondike", 79)
    with monkeypatch.context() as lax:
        lax.setattr("kabal.engine.moves.check", lambda *_: None)
        code = spell_moves(game.play("t1-f1"))
    with pytest.raises(DamagedLinkError) as refusal:
        read_moves(game.deal, code)
    assert isinstance(refusal.value.__cause__, IllegalMoveError)


def test_a_game_past_the_limit_is_refused_both_ways():
    game = kabal.deal("klondike", 1).play(*["draw"] * MOST_LINKED_MOVES)
    assert read_moves(game.deal, spell_moves(game)).position == game.position
    with pytest.raises(KabalError, match="at most 2000 moves"):
        spell_moves(game.play("draw"))
    with pytest.raises(KabalError, match="at most 2000 moves"):
        read_moves(game.deal, "z" * 60_000)


def test_a_cut_link_gets_a_page_that_says_so(app):
    response = TestClient(app).get(WON[:-1], headers={"Accept-Language": "nb"})
    assert response.status_code == 400
    assert "kuttet eller endret" in response.text


def test_a_linked_game_is_reviewed_within_the_allowance_and_nothing_is_stored(tmp_path):
    path = link_to(MISTAKE.game.deal, moves=spell_moves(MISTAKE.game.play(*MISTAKE.moves)))
    query = query_of(path)
    with running_app(tmp_path) as app:
        stranger, player = Tab(app), Tab.opened(app, "deal=24&draw=3")
        player.play("draw")
        before = player.export()
        with app.state.database.begin() as db:
            limit = limits.SEARCH_MINUTES
            limit.add(db, "network unknown", limit.most - 1e-9)
        for tab in (stranger, player):
            assert tab.http.get(path).status_code == 200
            assert len(tab.post("linked/steps", query=query, first=10).json()["steps"]) == 7
            events = re.findall("data: (.*)", tab.post("linked/review", query=query).text)
            titles = [story["title"] for story in json.loads(events[-1])["stories"]]
            assert "Move 14 lost the game." in titles
        assert not stranger.http.cookies
        assert player.export() == before
        assert stranger.post("linked/review", query=query).status_code == 429
