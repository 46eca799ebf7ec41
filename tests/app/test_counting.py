"""Statistics count events in order, and nothing done later changes an earlier count."""

import random
import time

import pytest

from harness.tables import easy_deal, easy_game
from kabal.app import coaching
from kabal.app.counting import History
from kabal.app.version_1 import OldGame, derive_left_at
from kabal.games import rules_for
from kabal.play.assist import can_finish

COUNTS = "played won streak best_streak"
YEAR_9999 = 253_402_000_000.0


def easy(number, draw=1):
    """Return the link to one of several easy deals, and the moves that win it."""
    cards, moves = easy_deal(rules_for("klondike", draw=draw))
    suits = ["CDHS", "DHSC", "HSCD", "SCDH", "DCSH"][number]
    return f"draw={draw}&cards={cards.translate(str.maketrans('CDHS', suits))}", moves


def win(tab, number):
    link, moves = easy(number)
    tab.open(link)
    return tab.play(*moves)["state"]


def begin(tab, number):
    """Make a deal's first move. Return the game's id, and the moves that remain."""
    link, moves = easy(number)
    tab.open(link)
    return tab.play(moves[0])["state"]["id"], moves[1:]


def new(tab, **asked):
    return tab.ask("new", replaces=tab.state["id"], **asked)


def peek(tab):
    table = tab.player.table("klondike")
    coaching.note_peek(table, table.current())


def until_finish_shows(tab):
    game, moves = easy_game(rules_for("klondike"))
    tab.open(easy(0)[0])
    while not can_finish(game.frame):
        game = game.play(moves[game.cursor])
    tab.play(*moves[: game.cursor], elapsed_ms=50_000)


def test_finishing_a_try_at_a_deal_that_was_won_since_changes_no_count(tab):
    win(tab, 0), win(tab, 1)
    left, rest = begin(tab, 2)
    new(tab, replay=True)
    win(tab, 2), win(tab, 3)
    assert tab.figures(COUNTS) == "5 4 2 2"
    tab.ask("resume", game_id=left)
    tab.play(*rest)
    assert tab.figures(COUNTS) == "5 4 2 2"


def test_replaying_a_won_deal_in_between_mends_no_streak(tab):
    win(tab, 0)
    left, rest = begin(tab, 1)
    win(tab, 0)
    tab.ask("resume", game_id=left)
    assert tab.figures(COUNTS) == "2 1 0 1"
    tab.play(*rest)
    assert tab.figures(COUNTS) == "2 2 1 1"


@pytest.mark.parametrize(("moves_elsewhere", "streak"), [([], "1"), (["draw", "undo"], "0")])
def test_only_going_straight_back_takes_the_leaving_back(tab, moves_elsewhere, streak):
    win(tab, 0)
    left, _ = begin(tab, 1)
    new(tab)
    assert tab.figures("streak") == "0"
    tab.play(*moves_elsewhere)
    new(tab)
    tab.ask("resume", game_id=left)
    assert tab.figures("streak") == streak


@pytest.mark.parametrize("way", ["new", "replay", "link", "history", "review"])
def test_leaving_with_finish_showing_is_a_win(tab, way):
    other = win(tab, 1)["id"]
    until_finish_shows(tab)
    if way == "history":
        tab.player.take_up("klondike", other, replay=True)
    elif way == "review":
        coaching.play_on(tab.player.table("klondike"), other, 0)
    if way in {"new", "replay"}:
        reply = new(tab, replay=way == "replay")
    else:
        reply = tab.open("deal=5" if way == "link" else "")
    assert (reply["set_aside"], "counts as a win" in reply["messages"][0]) == (None, True)
    assert tab.figures(COUNTS) == "2 2 2 2"


def test_a_look_back_takes_nothing_from_a_win_but_marks_the_next_try(tab):
    won = win(tab, 0)
    earned = tab.figures(f"{COUNTS} best_ms best_score fewest_moves")
    peek(tab)
    assert (won["helped"], tab.open()["state"]["helped"]) == (False, False)
    assert new(tab, replay=True)["state"]["helped"]
    assert win(tab, 0)["helped"]
    assert tab.figures(f"{COUNTS} best_ms best_score fewest_moves") == earned


@pytest.mark.parametrize("wrong", [5.0, YEAR_9999])
def test_a_wrong_clock_harms_neither_games_nor_streaks(tab, monkeypatch, wrong):
    win(tab, 0)
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: wrong)
        begin(tab, 1)
        win(tab, 2)
        assert tab.figures(COUNTS) == "3 2 1 1"
        assert tab.open("day=2026-05-17")["messages"] == []
    win(tab, 3)
    assert tab.figures(COUNTS) == "4 3 2 2"


@pytest.mark.parametrize("wrong", [0.0, YEAR_9999])
@pytest.mark.parametrize("columns", ["won_at", "played_at won_at", "created_at played_at won_at"])
def test_a_row_that_a_wrong_clock_stamped_opens_and_counts(tab, wrong, columns):
    won = win(tab, 0)
    tab.change(**dict.fromkeys(columns.split(), wrong))
    assert tab.figures(COUNTS) == "1 1 1 1"
    assert tab.open()["state"]["id"] == won["id"]


def test_old_rows_are_left_where_their_streaks_stay_as_they_were():
    def old(name, created, played, won=None, cards=None):
        return OldGame(name, "klondike/draw1", cards or name, 1, created, played, won)

    rows = [
        old("taken up again", 10, 40, won=40),
        old("given up", 20, 45),
        old("won at once", 50, 60, won=60),
        old("on the table", 70, 95),
        old("repeat", 80, 90, won=90, cards="won at once"),
        old("damaged", "oops", 99),
    ]
    assert derive_left_at(rows, {"on the table"}) == {"taken up again": 20, "given up": 40}


def histories(tab):
    keys = {draw: rules_for("klondike", draw=draw).key for draw in (1, 3)}
    past = {draw: tab.player.saves.history(key) for draw, key in keys.items()}
    return {draw: History(past[draw], tab.state["id"], "timed") for draw in past}


def act_at_random(tab, chance, played):
    """Do one of the things that a player can. Return whether it was a move."""
    action = chance.choice(["link", "replay", "resume", "win", "move", "move", "undo", "peek"])
    if action == "link":
        tab.open(easy(chance.randrange(5), chance.choice([1, 1, 3]))[0])
    elif action == "replay":
        new(tab, replay=True)
    elif action == "resume" and played:
        tab.ask("resume", game_id=chance.choice(played))
    elif action == "peek" and chance.random() < 0.4:
        peek(tab)
    elif action in {"win", "move", "undo"}:
        revision = tab.state["revision"]
        rest = easy(0, tab.state["settings"]["draw"])[1][tab.move_count :]
        commands = {"win": rest, "move": rest[: chance.choice([1, 28])], "undo": ["undo"]}
        return tab.play(*commands[action])["state"]["revision"] != revision
    return False


@pytest.mark.parametrize("seed", range(4))
def test_no_action_changes_an_earlier_count(tab, seed):
    chance = random.Random(seed)
    tab.open(easy(0)[0])
    played, before, last_move_at = [], histories(tab), 0.0
    for _ in range(70):
        began = time.time()
        if act_at_random(tab, chance, played):
            played.append(tab.state["id"])
            last_move_at = began
        after = histories(tab)
        for draw in after:
            old, now = (
                {e for e in each[draw].events if e[1] != "played"} for each in (before, after)
            )
            assert all(when >= began for when, _, _ in now - old)
            for when, kind, game_id in old - now:
                assert (kind, game_id, when > last_move_at) == ("left", tab.state["id"], True)
            was, summary = before[draw].summary(), after[draw].summary()
            assert summary.streak <= summary.best_streak <= summary.won <= summary.played
            for count in ("played", "won", "helped", "best_streak"):
                assert 0 <= getattr(summary, count) - getattr(was, count) <= 1
            assert (summary.best_score or 0) >= (was.best_score or 0)
        before = after
    assert sum(history.summary().won for history in before.values()) > 0


def test_the_chart_keeps_a_game_on_the_day_it_was_left(tab):
    left, rest = begin(tab, 0)
    long_ago = time.time() - 3 * 86_400
    tab.change(created_at=long_ago, left_at=long_ago + 1)
    begin(tab, 1)
    tab.ask("resume", game_id=left)
    tab.play(*rest)
    assert [(bar.played, bar.won) for bar in tab.statistics().chart.bars if bar.played] == [
        (1, 0),
        (2, 1),
    ]
