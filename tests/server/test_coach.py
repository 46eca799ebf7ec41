import pytest
from sqlalchemy import select

import kabal
from harness.deals import MISTAKE
from harness.tables import easy_deal
from kabal.app import progress
from kabal.coach import jobs
from kabal.coach.plans import autoplay
from kabal.server.store.tables import games
from kabal.server.workers import pool
from tests.support.api import Tab


def stored(tab, column):
    with tab.http.app.state.database.connect() as db:
        return db.scalar(select(games.c[column]).where(games.c.id == tab.state["id"]))


@pytest.mark.slow
def test_following_hints_plays_as_autoplay_does_and_marks_nothing(app):
    from_cli = autoplay(kabal.deal("klondike", 5, draw=3).deal)
    tab, followed = Tab.opened(app, "deal=5&draw=3"), []
    while (hint := tab.consult("hint")["Hint"])["arrow"]:
        assert hint["why"].endswith(".")
        followed.append(hint["arrow"]["move"])
        assert tab.play(followed[-1])["messages"] == []
    assert followed == list(map(str, from_cli.moves))
    assert stored(tab, "peeked_at") is None


def test_a_plan_is_dropped_when_the_player_strays_or_goes_back(app):
    tab = Tab.opened(app, "deal=5")
    first = tab.consult("hint")["Hint"]
    tab.play("draw")
    later = tab.consult("hint")["Hint"]
    assert tab.play(later["arrow"]["move"])["messages"] == []
    tab.play("undo", "undo")
    assert tab.consult("hint")["Hint"] == first


def test_a_hint_is_in_the_players_language(tab):
    english = tab.consult("hint")["Hint"]
    tab.http.headers["accept-language"] = "nb"
    bokmal = tab.consult("hint")["Hint"]
    assert bokmal["arrow"] == english["arrow"]
    assert bokmal["why"] != english["why"]


def test_the_solution_wins_and_the_game_is_marked_before_the_win(app):
    tab = Tab.opened(app, "deal=5")
    outlook = tab.consult("outlook")["Outlook"]
    steps = [step for stretch in outlook["stretches"] for step in stretch["steps"]]
    assert sum(step["count"] for step in steps) == len(outlook["solution"])
    assert outlook["verdict"] == "winnable"
    for arrow in outlook["solution"]:
        tab.play(arrow["move"])
    assert tab.state["view"]["status"] == "won"
    assert stored(tab, "peeked_at") < stored(tab, "won_at")

    won_id = tab.state["id"]
    assert (
        tab.ask("play-on", game_id=won_id, step=tab.state["view"]["step"])["state"]["id"] == won_id
    )
    tab.ask("play-on", game_id=won_id, step=3)
    assert tab.state["id"] != won_id
    assert (tab.state["view"]["step"], stored(tab, "won_at")) == (3, None)


def test_a_deal_that_never_could_be_won_has_no_way_back(app):
    tab = Tab.opened(app, "deal=2&draw=3")
    tab.play("draw")
    events = tab.consult("outlook")
    assert events["Outlook"] == {"verdict": "unwinnable", "solution": [], "stretches": []}
    assert events["WayBack"] == {"step": None, "moves_ago": 1, "never_winnable": True}


def test_steps_jumping_and_playing_on(tab):
    tab.play("draw", "draw", "draw")
    history = tab.http.get("/api/klondike/steps", params={"game_id": tab.state["id"]}).json()
    assert [step["played"] and step["played"]["move"] for step in history["steps"]] == [
        *["draw"] * 3,
        None,
    ]
    assert history["steps"][-1]["table"] == tab.state["view"]["table"]
    assert tab.play({"action": "jump", "step": 9})["messages"] == ["The game has no step 9."]
    tab.play({"action": "jump", "step": 2})
    assert tab.state["view"]["table"] == history["steps"][2]["table"]
    given_up = tab.state["id"]
    tab.ask("new", replaces=given_up)
    tab.ask("play-on", game_id=given_up, step=1)
    assert (tab.state["id"], tab.state["view"]["step"]) == (given_up, 1)


def test_questions_about_an_old_position_or_another_players_game_are_refused(app, tab):
    question = {"game_id": tab.state["id"], "revision": tab.state["revision"]}
    tab.play("draw")
    stranger = Tab.opened(app, "")
    for route in ("hint", "outlook", "review"):
        assert tab.post(route, **question).status_code == 409
        assert stranger.post(route, **question).status_code == 404
    assert stored(tab, "peeked_at") is None


def test_a_refused_question_costs_no_records(tab, monkeypatch):
    monkeypatch.setattr(pool, "MOST_EACH", 0)
    assert "questions waiting" in tab.consult("outlook")["Refusal"]["message"]
    assert stored(tab, "peeked_at") is None


def test_a_review_with_finish_showing_leaves_the_win_unaided(app):
    cards, moves = easy_deal()
    tab = Tab.opened(app, f"cards={cards}")
    while tab.state["view"]["status"] != "finishable":
        tab.play(moves.pop(0))
    tab.consult("outlook")
    tab.play("finish")
    assert (tab.state["helped"], tab.figures("won streak")) == (False, "1 1")


def test_the_way_back_counts_the_cards_that_went_up_by_themselves():
    game = MISTAKE.game.play(*MISTAKE.moves[:13]).play(*MISTAKE.moves[13:])
    *_, way_back = jobs.outlook(jobs.Packed.of(game), bool)
    assert (way_back.step, way_back.moves_ago) == (1, 3)


def test_a_replay_with_finish_showing_is_a_repeat_of_a_won_deal(app):
    cards, moves = easy_deal()
    tab = Tab.opened(app, f"cards={cards}")
    while tab.state["view"]["status"] != "finishable":
        tab.play(moves.pop(0))
    tab.ask("new", replaces=tab.state["id"], replay=True)
    tab.play("draw")
    tab.ask("new", replaces=tab.state["id"])
    assert tab.figures("played won streak") == "1 1 1"


def test_a_review_that_cannot_be_kept_is_given_and_says_so(tab, monkeypatch):
    monkeypatch.setattr(progress, "MOST_PROGRESS", 0)
    events = tab.consult("review")
    assert events["Review"]["progress"] == 1
    assert "at most 0 notes" in events["Refusal"]["message"]
