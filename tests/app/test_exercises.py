"""Puzzles and lessons as the page plays them."""

import asyncio
from dataclasses import replace
from functools import partial

import pytest

from harness.deals import MISTAKE
from harness.puzzles import a_puzzle, puzzles_of, wrong_try
from kabal.app.exercises.forms import (
    MOST_MOVES,
    CourseWish,
    PuzzleWish,
    Subject,
    Turn,
    Undo,
)
from kabal.app.exercises.playing import Exercises
from kabal.app.exercises.tasks import Words
from kabal.app.lessons import note_review
from kabal.app.memory import MemorySaves
from kabal.app.player import Player
from kabal.app.requests import Batch, Dated, OpenGame
from kabal.coach.moments import Moment
from kabal.coach.review import Review
from kabal.engine.errors import KabalError
from kabal.engine.notation import DRAW
from kabal.locale.translations import translate, translate_count
from kabal.play.commands import Play
from kabal.puzzles.collection import entries, load
from kabal.puzzles.goals import THEMES

ONE_OF_EACH = {(each.variant, each.theme): each.id for each in entries().values()}
ENDINGS = {
    "gap": "empties a column",
    "up": "That gets",
    "remove": "That removes",
    "peak": "clears a peak",
    "win": "wins the game",
}
DAY, NEXT_DAY = "2026-05-17", "2026-05-18"


@pytest.fixture
def exercises():
    words = Words(partial(translate, "en"), partial(translate_count, "en"))
    return Exercises(Player(MemorySaves()), words)


def play(exercises, subject, moves):
    standing = exercises.begin(subject).start
    for move in moves:
        turn = vars(subject) | {"played": standing.played, "command": Play("move", str(move))}
        standing = exercises.move(Turn(**turn))
    return standing


def subject_of(puzzle):
    return Subject(kind="puzzle", key=puzzle.id, today=DAY)


@pytest.mark.parametrize("key", ONE_OF_EACH.values())
def test_a_puzzle_shows_only_seen_cards_and_its_answer_solves_it(exercises, key):
    puzzle = load(key)
    sight = exercises.begin(subject_of(puzzle)).start.sight
    for pile in sight.view.table.piles:
        cards = puzzle.start.pile(pile.name)[puzzle.start.face_down(pile.name) :]
        assert pile.faces == list(map(str, cards))
    assert sight.view.table.stock.open == puzzle.stock_seen
    assert puzzle.stock_seen or sight.stock == []

    answer = exercises.answer(subject_of(puzzle))
    steps = [step for stretch in answer.stretches for step in stretch.steps]
    moves = [step.arrow.move for step in steps for _ in range(step.count)]
    assert len(answer.sights) == len(steps) + 1
    assert ENDINGS.get(puzzle.theme, "") in answer.stretches[-1].words
    assert (
        play(exercises, subject_of(puzzle), moves[: len(puzzle.solution)]).judged.stage == "solved"
    )
    assert exercises.player.saves.games() == []


@pytest.mark.parametrize("theme", THEMES)
def test_a_try_is_told_how_it_stands_and_the_card_that_is_named_is_pointed_out(exercises, theme):
    puzzle = a_puzzle(theme)
    exercise = exercises.begin(subject_of(puzzle))
    named = [
        card.serial
        for _, pile in puzzle.start.piles()
        for card in pile
        if card.label in exercise.goal
    ]
    assert named == ([exercise.wanted] if theme in {"up", "remove"} else [])
    assert ("last pass" in exercise.start.judged.says) == (puzzle.start.turnovers > 0)
    assert exercise.start.sight.view.table.dims_locked or not puzzle.start.rules.covered
    if theme in {"most", "row"}:
        assert play(exercises, subject_of(puzzle), puzzle.line[:-1]).judged.says == "1 card to go."


@pytest.mark.parametrize("first", ["solves", "misses", "gives up"])
def test_the_first_result_moves_the_level_and_later_ones_do_not(exercises, first):
    puzzle = a_puzzle("turn")
    subject, before = subject_of(puzzle), exercises.level(Dated()).rating
    if first == "gives up":
        exercises.answer(subject)
    else:
        play(exercises, subject, puzzle.solution if first == "solves" else wrong_try(puzzle))
    after = exercises.level(Dated()).rating
    assert after > before if first == "solves" else after < before
    play(exercises, subject, puzzle.solution)
    exercises.answer(subject)
    assert exercises.level(Dated()).rating == after


def test_the_puzzle_of_the_day_comes_first_until_it_is_done(exercises):
    wish = PuzzleWish(daily="if new", today=DAY)
    daily = load(exercises.puzzle(wish).exercise.key)
    play(exercises, subject_of(daily), daily.solution)
    chosen = exercises.puzzle(wish)
    assert chosen.level.daily_done
    assert chosen.exercise.key != daily.id
    assert exercises.puzzle(replace(wish, daily="yes")).exercise.key == daily.id
    assert not exercises.level(Dated(today=NEXT_DAY)).daily_done
    spider = exercises.puzzle(PuzzleWish(game="spider", theme="run")).exercise
    assert (spider.game, load(spider.key).theme) == ("spider", "run")


def test_a_try_that_is_over_takes_only_undo(exercises):
    puzzle = a_puzzle("gap")
    played = list(map(str, wrong_try(puzzle)))
    turn = Turn(kind="puzzle", key=puzzle.id, played=played, command=Undo("undo"))
    assert exercises.move(turn).played == played[:-1]
    with pytest.raises(KabalError, match="over"):
        exercises.move(replace(turn, command=Play("move", "draw")))


@pytest.fixture
def lesson(exercises):
    """The game in which the 14th move draws past a card, with a review that says so."""
    player = exercises.player
    state = player.open("klondike", OpenGame(query=f"draw=3&deal={MISTAKE.number}")).state
    commands = [Play("move", move) for move in MISTAKE.moves]
    player.commands("klondike", Batch(id="a", game_id=state.id, revision=0, commands=commands))
    wish = CourseWish(game="klondike", game_id=state.id, today=DAY)
    table = player.table("klondike")
    assert exercises.lessons(wish).unreviewed == table.find(state.id).record.revision
    review = Review(1.0, ending="lost", moments=[Moment(13, "mistake", "draw", "w-t3", 0.1, 0.3)])
    note_review(table, table.find(state.id), review)
    (key,) = exercises.lessons(wish).keys
    return Subject(kind="lesson", key=key, today=DAY)


def verdict(exercises, subject, moves):
    async def searches(_length, _rules, job):
        for answer in job(lambda: False):
            yield answer

    async def save(change):
        change(exercises.player)

    async def hear(played):
        hearing = exercises.hearing(replace(subject, played=played))
        return [answer async for answer in hearing.judge(searches, save)][-1]

    return asyncio.run(hear(play(exercises, subject, moves).played))


@pytest.mark.parametrize(("move", "stage"), [("w-t3", "solved"), ("draw", "failed")])
def test_a_missed_lesson_comes_back_and_the_game_is_left_alone(exercises, lesson, move, stage):
    games = exercises.player.saves.games()
    assert verdict(exercises, lesson, [move]).stage == stage
    assert exercises.lessons(CourseWish(today=DAY)).keys == []
    assert exercises.lessons(CourseWish(today=NEXT_DAY)).keys == [lesson.key] * (stage == "failed")
    assert exercises.player.saves.games() == games


def test_a_look_at_the_answer_after_a_right_try_is_no_miss(exercises, lesson):
    verdict(exercises, lesson, ["draw"])
    verdict(exercises, replace(lesson, today=NEXT_DAY), ["w-t3"])
    early = replace(lesson, today="2026-05-19")
    verdict(exercises, early, ["w-t3"])
    exercises.answer(replace(early, played=["w-t3"]))
    assert exercises.lessons(CourseWish(today=early.today)).next_day == "2026-05-21"


def test_a_lesson_keeps_its_answer_and_an_unseen_stock_to_itself(exercises, lesson):
    exercise = exercises.begin(lesson)
    assert exercise.goal == "You drew from the stock. Find a better move."
    assert exercise.mistake.move == "draw"
    assert exercise.start.sight.stock == []
    assert "w-t3" not in repr(exercise)


def test_a_seen_stock_is_listed_as_it_is_drawn(exercises):
    puzzle = max(puzzles_of("only"), key=lambda each: len(each.start.waste))
    after_one = play(exercises, subject_of(puzzle), [DRAW]).sight
    after_two = play(exercises, subject_of(puzzle), [DRAW, DRAW]).sight
    waste = next(pile.faces for pile in after_two.view.table.piles if pile.name == "w")
    count = puzzle.start.rules.draw
    assert after_one.stock == waste[-count:] + after_two.stock


def test_bad_requests_are_refused_in_words(exercises, lesson):
    only, draw = a_puzzle("only").id, Play("move", "draw")
    for refused, words in [
        (lambda: exercises.puzzle(PuzzleWish(key="")), "no puzzle"),
        (lambda: exercises.puzzle(PuzzleWish(game="poker")), "no puzzles of that kind"),
        (lambda: exercises.begin(Subject(kind="lesson", key=only)), "no such lesson"),
        (lambda: exercises.lessons(CourseWish(game="klondike")), "no such game"),
        (lambda: exercises.hearing(lesson), "nothing for the coach"),
        (lambda: exercises.hearing(Subject(kind="puzzle", key=only)), "nothing for the coach"),
        (lambda: exercises.hearing(replace(lesson, played=["t1-t99"])), "t99"),
        (lambda: exercises.hearing(replace(lesson, played=["f4-f3"])), "empty"),
        (lambda: play(exercises, subject_of(a_puzzle("turn")), ["draw"]), "without drawing"),
        (
            lambda: exercises.move(
                Turn(kind="puzzle", key=only, played=["draw"] * MOST_MOVES, command=draw)
            ),
            f"at most {MOST_MOVES}",
        ),
    ]:
        with pytest.raises(KabalError, match=words):
            refused()
