"""Commands: in order, exactly once, and refused with a cause."""

import json
import re

import pytest

import kabal
from harness.tables import easy_deal
from kabal.app.playing import LONGEST_GAME_MS

CARDS, WINNING_MOVES = easy_deal()


def test_a_win_gives_the_parts_of_the_score_and_stops_the_clock(tab):
    tab.open(f"cards={CARDS}")
    tab.play(*WINNING_MOVES[:28], "finish", elapsed_ms=125_900)
    tab.play(elapsed_ms=500_000)
    score = tab.state["score"]
    assert (tab.state["view"]["status"], tab.state["elapsed_ms"]) == ("won", 125_900)
    assert (score["points"], score["time_penalty"], score["time_bonus"]) == (625, -24, 80)


def test_the_clock_starts_at_the_first_move_and_never_goes_back(tab):
    assert tab.play(elapsed_ms=5000)["state"]["elapsed_ms"] == 0
    assert tab.play("draw", elapsed_ms=20_000)["state"]["elapsed_ms"] == 20_000
    assert tab.play("undo", elapsed_ms=1000)["state"]["elapsed_ms"] == 20_000
    assert tab.play(elapsed_ms=30_000)["state"]["score"]["time_penalty"] == -6


def test_a_clock_that_has_run_wild_is_capped_and_the_move_counts(tab):
    assert tab.play("draw", elapsed_ms=10**30)["state"]["elapsed_ms"] == LONGEST_GAME_MS
    assert tab.move_count == 1


def test_a_change_of_scoring_applies_at_once(tab):
    tab.play("draw", elapsed_ms=60_000)
    tab.set_options(scoring="standard")
    assert (tab.play()["state"]["score"]["time_penalty"], tab.move_count) == (0, 1)


def test_safe_cards_go_up_only_with_the_option(tab):
    tab.open(f"cards={CARDS}")
    assert tab.play("draw")["state"]["view"]["move_count"] == 1
    tab.set_options(send_safe_cards=True)
    assert tab.play("draw")["state"]["view"]["move_count"] > 28


def test_twenty_draws_all_count_in_order(tab):
    tab.play(*["draw"] * 20)
    waste = next(pile for pile in tab.state["view"]["table"]["piles"] if pile["name"] == "w")
    assert waste["faces"] == [str(card) for card in kabal.deal("klondike", 1).deal.cards[28:48]]


def test_no_hidden_card_is_named_in_a_reply(tab):
    position = kabal.deal("klondike", 1).play("draw").position
    showing = {str(pile[-1]) for pile in (position.waste, *position.columns)}
    taps = [{"action": "tap", "card": serial} for serial in (1, 40)]
    reply = json.dumps(tab.play("draw", "t7-t1:4", *taps))
    assert set(re.findall(r"\b[A2-9TJQK][CDHS]\b", reply)) == showing


def test_a_retry_is_applied_once(tab):
    batch = tab.batch("draw", "draw")
    first = tab.ask("commands", **batch)
    assert tab.ask("commands", **batch) == first
    assert (tab.move_count, first["stale"]) == (2, False)


def test_a_late_copy_of_an_older_batch_changes_nothing(tab):
    batch = tab.batch("draw")
    tab.ask("commands", **batch)
    now = tab.play("undo")["state"]
    assert tab.ask("commands", **batch)["state"] == now


@pytest.mark.parametrize("route", ["commands", "new"])
def test_a_stale_tab_catches_up_and_its_move_is_not_made(tab, route):
    stale = tab.twin()
    body = tab.batch("draw", "draw") if route == "commands" else {"replaces": tab.state["id"]}
    tab.ask(route, **body)
    reply = stale.play("draw")
    assert (reply["stale"], reply["state"]) == (True, tab.state)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("w-t1", "empty"),
        ("sideways", "“sideways” is not a move"),
        ("{oops}", "“{oops}” is not a move"),
        ("t1-t9", "no pile “t9”"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
        ("finish", "not certain"),
        ({"action": "tap", "card": 52}, "no card number 52"),
        ({"action": "drop", "card": 0, "piles": [""]}, "no pile"),
    ],
)
def test_a_refused_command_names_the_cause_and_changes_nothing(tab, command, cause):
    before = tab.state
    reply = tab.play(command)
    assert cause in reply["messages"][0]
    assert reply["state"] == tab.twin().state == before


def test_a_refused_command_does_not_swallow_those_queued_behind_it(tab):
    reply = tab.play("draw", "t1-t1", "draw")
    assert (tab.move_count, len(reply["messages"])) == (2, 1)
