"""What is said of a win is true, and agrees with the statistics."""

import random
import time

import pytest

from harness.tables import easy_deal
from kabal.app import coaching
from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.app.victory import Rival, Victory
from kabal.engine.deals import Deal
from kabal.engine.errors import KabalError
from kabal.games import rules_for
from tests.support.direct import DirectTab
from tests.support.past import past_game

CARDS, MOVES = easy_deal()
UNBEATABLE = {"won_ms": 1000, "won_moves": 1, "won_points": 9000}


@pytest.fixture
def tab():
    return DirectTab(Player(MemorySaves()))


def told(tab):
    return tab.player.victory(tab.game, tab.state["id"])


def win(tab, seconds=60, *, helped=False, query="", cards=CARDS, **stored):
    tab.open(f"cards={cards}&{query}")
    if stored:
        tab.change(**stored)
    if helped:
        table = tab.player.table("klondike")
        coaching.note_peek(table, table.current())
    tab.play(*MOVES, elapsed_ms=1000 * seconds)
    return told(tab)


def give_past(tab, results, **figures):
    """Add a won (+), lost (-) or helped (?) game for each sign, with the oldest first."""
    for place, sign in enumerate(results):
        fields = {} if sign == "-" else UNBEATABLE | figures
        game = past_game(place + 1, 99 - place, won=sign != "-", peeked=sign == "?", **fields)
        tab.player.saves.add_games([game])


def test_a_first_win_is_told_on_every_store_and_after_a_reload(player):
    tab = DirectTab(player)
    give_past(tab, "--")
    assert win(tab) == told(tab.twin()) == Victory("first", streak=1)


def test_a_first_win_is_not_claimed_for_the_game_if_another_variant_was_won(player):
    player.saves.add_games([past_game(Deal.numbered(rules_for("klondike", draw=3), 1), won=True)])
    assert win(DirectTab(player)).headline == "first-in-variant"


def test_the_first_win_without_help_has_no_record_to_beat(tab):
    give_past(tab, "?")
    assert win(tab) == Victory("first-unaided", streak=1)


@pytest.mark.parametrize(
    ("figures", "headline"),
    [
        ({}, "plain"),
        ({"won_ms": 61_000}, "time"),
        ({"won_moves": len(MOVES) + 1}, "moves"),
        ({"won_points": 0}, "score"),
        ({"won_ms": 61_000, "won_points": 0}, "records"),
    ],
    ids=str,
)
def test_a_record_is_the_headline(tab, figures, headline):
    give_past(tab, "+", **figures)
    assert win(tab).headline == headline


def test_a_tie_is_no_record_and_time_is_compared_as_it_is_shown(tab):
    give_past(tab, "+", won_ms=60_900, won_moves=len(MOVES))
    victory = win(tab)
    assert (victory.seconds, victory.moves) == (Rival(60, "equalled"), Rival(76, "equalled"))
    assert victory.headline == "plain"


def test_help_sets_no_record_and_adds_to_no_streak(tab):
    give_past(tab, "+++", won_ms=90_000)
    victory = win(tab, helped=True)
    assert (victory.headline, victory.seconds, victory.streak) == ("plain", Rival(90, "stands"), 0)


@pytest.mark.parametrize(
    ("past", "expected"),
    [("+", ("plain", 2, 1)), ("+?+", ("streak", 3, 2)), ("++++-++", ("streak", 3, 4))],
)
def test_the_streak_is_set_against_the_longest(tab, past, expected):
    give_past(tab, past)
    victory = win(tab)
    assert (victory.headline, victory.streak, victory.best_streak) == expected


def test_a_replay_can_set_a_record_but_is_no_new_win_and_no_new_day(tab):
    give_past(tab, "+", won_ms=10_000)
    assert win(tab, day="2026-05-17").headline == "daily"
    again = win(tab, day="2026-05-17")
    assert (again.headline, again.repeats, again.streak) == ("plain", "deal", 0)
    assert win(tab, 5).headline == "time"


def test_winning_again_after_undo_claims_nothing(tab):
    give_past(tab, "+", won_ms=90_000)
    assert win(tab).headline == "time"
    tab.play("undo")
    with pytest.raises(KabalError, match="not won"):
        told(tab)
    tab.play("redo", elapsed_ms=70_000)
    victory = told(tab)
    assert (victory.headline, victory.repeats) == ("plain", "game")
    assert victory.seconds == Rival(tab.statistics().summary.best_ms // 1000, "stands")


@pytest.mark.parametrize("damage", [{"revision": 0}, {"won_at": None}], ids=str)
def test_a_win_that_the_statistics_do_not_count_is_refused(tab, damage):
    win(tab)
    tab.change(**damage)
    with pytest.raises(KabalError, match="not won"):
        told(tab)


def test_a_record_that_has_since_been_beaten_is_no_longer_claimed(tab):
    give_past(tab, "+", won_ms=90_000)
    assert win(tab).headline == "time"
    later = past_game(50, won=True, **UNBEATABLE, won_at=time.time() + 60)
    tab.player.saves.add_games([later])
    assert (told(tab).headline, told(tab).streak) == ("plain", 0)


@pytest.mark.parametrize(
    ("above", "helped", "expected"),
    [
        (3, False, ("under-par", 3)),
        (0, False, ("par", 0)),
        (-1, False, ("plain", None)),
        (3, True, ("plain", None)),
    ],
)
def test_par_is_praised_when_it_is_reached_without_help(tab, monkeypatch, above, helped, expected):
    monkeypatch.setattr("kabal.app.victory.par_of", lambda *_: len(MOVES) + above)
    give_past(tab, "+")
    victory = win(tab, helped=helped)
    assert (victory.headline, victory.under_par) == expected


def test_only_figures_that_the_table_shows_are_compared(tab):
    give_past(tab, "+", won_ms=90_000, won_points=0)
    assert win(tab, query="scoring=standard").score is None
    tab.change(scoring="vegas")
    assert (told(tab).headline, told(tab).seconds, told(tab).score) == ("plain", None, None)


def test_a_step_up_is_told_only_if_the_next_deal_takes_it(tab, monkeypatch):
    for module in ("victory", "level"):
        monkeypatch.setattr(f"kabal.app.{module}.grade_of", lambda *_: "easy")
    give_past(tab, "++")
    assert win(tab).next_grade == "medium"
    tab.set_options(deals="easy")
    assert told(tab).next_grade is None
    tab.set_options(dealing="adaptive")
    assert tab.ask("new", replaces=tab.state["id"])["state"]["grade"] == "medium"


def test_what_is_claimed_is_what_changes_in_the_statistics(tab):
    chance = random.Random(15)
    give_past(tab, "+", won_ms=99_000, won_points=0)
    tab.open()
    for turn in range(30):
        suits = "".join(chance.sample("CDHS", 4))
        before = tab.statistics().summary
        cards = CARDS.translate(str.maketrans("CDHS", suits))
        victory = win(tab, chance.randrange(80, 99) - turn, helped=turn % 7 == 3, cards=cards)
        after = tab.statistics().summary
        assert (victory.seconds.outcome == "beaten") == (after.best_ms < before.best_ms)
        assert (victory.score.outcome == "beaten") == (after.best_score > before.best_score)
        assert (victory.repeats is None) == (after.won > before.won)
        assert victory.streak == (after.streak if after.streak > before.streak else 0)
        assert victory.best_streak == before.best_streak
