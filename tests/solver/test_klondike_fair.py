"""The parts of Klondike's fair player, where passes have no limit."""

from ctypes import c_int64
from functools import cache
from random import Random

import pytest

from harness.tables import DRAW_ONE, DRAW_THREE, table
from kabal.coach.sight import as_seen
from kabal.engine.deals import Deal
from kabal.engine.notation import DRAW
from kabal.play.game import Game
from kabal.solver.back_end import zeroed
from kabal.solver.kernels import fair_player
from kabal.solver.klondike.candidates import Candidate, candidates_of
from kabal.solver.klondike.cardsets import ALL
from kabal.solver.klondike.haste import Trial
from kabal.solver.klondike.judging import policy_of
from kabal.solver.klondike.racing import Effort, Heat, race
from kabal.solver.klondike.sampling import play_worlds
from kabal.solver.klondike.scouting import Scout
from kabal.solver.klondike.shortlist import shortlist
from kabal.solver.klondike.spelling import spell_out
from kabal.solver.klondike.state import layout_of
from kabal.solver.klondike.turning import Sweep

both_draws = pytest.mark.parametrize("rules", [DRAW_ONE, DRAW_THREE], ids=["one", "three"])


def player(position):
    return layout_of(position), policy_of(position.rules.draw), zeroed(Sweep), zeroed(Scout)


def lines(ways):
    return [way.line[: way.size] for way in ways]


@cache
def choices(rules):
    """List frames with their shortlists, in games that always take the first way on the list."""
    met = []
    for number in range(1, 5):
        frame = Game.start(Deal.numbered(rules, number)).frame.after([DRAW] * (24 // rules.draw))
        while any(frame.position.hidden) and (ways := shortlist(*player(frame.position))):
            met.append((frame, ways))
            frame = frame.after(spell_out(frame.position, lines(ways)[0]))
    assert len(met) > 30
    return met


@both_draws
def test_each_way_turns_one_card_by_its_last_move(rules):
    for frame, ways in choices(rules):
        assert len({way.key for way in ways}) == len(ways)
        for line in lines(ways):
            *leading, last = spell_out(frame.position, line)
            ready = frame.after(leading)
            assert ready.position.hidden == frame.position.hidden
            assert sum(ready.after([last]).position.hidden) == sum(frame.position.hidden) - 1


@both_draws
def test_the_play_outs_find_and_judge_ways_without_peeking(rules):
    for seed, (frame, ways) in enumerate(choices(rules)):
        others = shortlist(*player(as_seen(frame, seed).position))
        assert list(map(bytes, others)) == list(map(bytes, ways))


def test_the_scout_adds_ways_to_the_shortest():
    assert any(
        {way.key for way in ways}
        - {way.key for way in candidates_of(layout_of(frame.position), zeroed(Sweep), ALL)}
        for frame, ways in choices(DRAW_THREE)
    )


def played(position, keys, memo_size, unseen_in_stock):
    trials, memo = zeroed(Trial * len(keys)), zeroed(c_int64 * memo_size)
    for trial, key in zip(trials, keys, strict=True):
        trial.key = key
    *parts, scout = player(position)
    play_worlds(*parts, scout, memo, trials, unseen_in_stock, 0, 30)
    return [trial.score for trial in trials], scout.work


@both_draws
def test_the_memo_saves_work_and_changes_no_score(rules):
    start = Deal.numbered(rules, 1).start()
    asked = [(frame.position, [way.key for way in ways], 0) for frame, ways in choices(rules)[::8]]
    for position, keys, unseen in [*asked, (start, [layout_of(start).start] * 2, 24)]:
        (scores, work), (same, more) = (played(position, keys, size, unseen) for size in (4096, 2))
        assert scores == same
        assert work <= more
    assert work < more


def raced(chances, work):
    """Race ways that win by these chances. Return the winner, and each one's play-outs."""
    play_outs = [0] * len(chances)

    def play(keys, worlds):
        trials = [Trial(key) for key in keys]
        for world in worlds:
            luck = Random(world).random()
            for trial in trials:
                trial.score += luck < chances[trial.key]
                trial.spread += (luck < chances[trial.key]) != (luck < chances[keys[0]])
                play_outs[trial.key] += 1
        return Heat(trials, len(keys) * len(worlds))

    return race([Candidate(key) for key in range(len(chances))], play, Effort(work)).key, play_outs


def test_a_race_spends_its_play_outs_on_the_ways_that_are_close():
    winner, play_outs = raced([0.05, 0.6, 0.62, 0.1], work=10_000)
    assert winner == 2
    assert play_outs[1] == play_outs[2] > 4 * max(play_outs[0], play_outs[3])


def test_a_race_between_equals_keeps_to_its_work_and_one_way_needs_none():
    assert 200 < sum(raced([0.5] * 3, work=300)[1]) <= 300
    assert raced([0.5], work=300) == (0, [0])


def test_a_card_from_the_waste_waits_until_the_stock_has_been_seen():
    position = table(s="9D", w="9H", t1="TS", t2="2C | 8C")
    assert fair_player(DRAW_ONE).plan(position, stock_seen=False) == [DRAW]
