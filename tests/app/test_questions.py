from dataclasses import replace

import pytest

from harness.tables import DRAW_ONE
from kabal.app.coaching import game_as_shown
from kabal.app.hinting import Hint
from kabal.app.questions import Coach
from kabal.app.requests import Question
from kabal.app.searches import CoachError, Waiting
from kabal.engine.deals import Deal
from kabal.engine.errors import KabalError
from kabal.play.game import Game


async def at_once(_length, _rules, job):
    yield Waiting("thinking")
    for answer in job(bool):
        yield answer


async def refusing(_length, _rules, _job):
    yield Waiting("busy")
    raise CoachError("No.")


def coach_for(tab, searches=at_once):
    table = tab.player.table(tab.game)

    async def save(change):
        change(table)

    question = Question(game_id=tab.state["id"], revision=tab.state["revision"])
    return Coach(game_as_shown(table, question), searches, save, str.format)


def heard(stream):
    """Nothing here waits, so no event loop is needed."""
    answers = []
    while True:
        try:
            anext(stream).send(None)
        except StopIteration as step:
            answers.append(step.value)
        except StopAsyncIteration:
            return answers


def is_marked(tab):
    return tab.player.table(tab.game).current().record.peeked_at is not None


def test_a_hint_is_free_and_its_plan_is_stored(tab):
    _, hint = heard(coach_for(tab).hint())
    assert heard(coach_for(tab, refusing).hint()) == [hint]
    assert tab.play(hint.arrow.move)["messages"] == []
    assert not is_marked(tab)


def test_a_hint_is_given_though_its_plan_cannot_be_stored(tab):
    async def full(_change):
        raise KabalError("Full.")

    assert heard(replace(coach_for(tab), save=full).hint())[-1].arrow


def test_only_an_answer_marks_the_game(tab):
    with pytest.raises(CoachError):
        heard(coach_for(tab, refusing).outlook())
    assert not is_marked(tab)
    assert heard(coach_for(tab).outlook())[-1].verdict == "winnable"
    assert is_marked(tab)
    assert heard(coach_for(tab).hint())[-1].sees_all


def test_without_a_solver_the_coach_does_not_know_and_costs_nothing(tab):
    coach = coach_for(tab)
    game = Game.start(Deal.numbered(replace(DRAW_ONE, stock_may_remain=True), 1))
    coach = replace(coach, loaded=coach.loaded._replace(game=game))
    assert heard(coach.hint())[-1] == Hint()
    assert heard(coach.outlook())[-1].verdict == "unknown"
    assert not is_marked(tab)
