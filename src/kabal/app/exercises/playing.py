"""Answers the page of puzzles and lessons. No game on a table is touched."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace
from functools import partial

from kabal.app import lessons, puzzling
from kabal.app.clock import Clock
from kabal.app.exercises.forms import (
    MOST_MOVES,
    Answer,
    ChosenPuzzle,
    Course,
    CourseWish,
    Exercise,
    Kind,
    Level,
    PuzzleWish,
    Sight,
    Standing,
    Subject,
    Turn,
    Undo,
)
from kabal.app.exercises.tasks import LessonTask, PuzzleTask, Task, Words
from kabal.app.hinting import Stretch, shown_steps
from kabal.app.player import Player
from kabal.app.requests import Dated
from kabal.app.searches import Searches
from kabal.coach import jobs
from kabal.coach.explaining import explain_line
from kabal.coach.lines import is_real
from kabal.coach.review_words import advice_in_words
from kabal.coach.tries import Try
from kabal.engine.deals import Deal
from kabal.engine.errors import N_, IllegalMoveError, KabalError
from kabal.engine.notation import DRAW, Move
from kabal.engine.rules import Rules
from kabal.games import KINDS
from kabal.play.commands import chosen_move
from kabal.play.game import Frame, Game
from kabal.play.view import GameView, view_table
from kabal.puzzles.collection import load

REQUESTS = {
    "puzzle": PuzzleWish,
    "level": Dated,
    "lessons": CourseWish,
    "begin": Subject,
    "move": Turn,
    "answer": Subject,
    "hearing": Subject,
}
"""What each method of `Exercises` takes, for a host that must read it from JSON."""


@dataclass(frozen=True)
class Exercises:
    """One player's puzzles and lessons. A refusal is a `KabalError`, for the host to explain."""

    player: Player
    words: Words

    def puzzle(self, wish: PuzzleWish) -> ChosenPuzzle:
        """Choose a puzzle."""
        saves, clock, level = self.player.saves, self._clock(wish), self.level(wish)
        daily = puzzling.daily(saves, clock).id
        if wish.key is not None:
            key = wish.key
        elif wish.daily == "yes" or (wish.daily == "if new" and not level.daily_done):
            key = daily
        else:
            key = puzzling.next_puzzle(saves, wish.game or None, wish.theme or None, wish.after).id
        exercise = self._begin("puzzle", key)
        if key == daily:
            exercise.about.insert(0, self.words.translate(N_("Puzzle of the day")))
        return ChosenPuzzle(exercise, level)

    def level(self, asked: Dated) -> Level:
        """Say how far the player has come in the puzzles."""
        saves, clock = self.player.saves, self._clock(asked)
        summary = puzzling.summary(saves, clock)
        return Level(summary.rating, summary.solved, puzzling.daily(saves, clock).done)

    def lessons(self, wish: CourseWish) -> Course:
        """List a game's lessons, or else those that are due."""
        saves, clock, unreviewed = self.player.saves, self._clock(wish), None
        if not (wish.game or wish.game_id):
            found = lessons.due(saves, clock)
        else:
            loaded = self.player.table(wish.game).find(wish.game_id)
            if lessons.is_reviewed(saves, loaded):
                found = lessons.of_game(saves, wish.game_id)
            else:
                found, unreviewed = [], loaded.record.revision
        agenda = lessons.outlook(saves, clock)
        next_day = agenda.next_day.isoformat() if agenda.next_day else None
        return Course([lesson.key for lesson in found], unreviewed, agenda.due, next_day)

    def begin(self, subject: Subject) -> Exercise:
        """Set up a puzzle or a lesson."""
        return self._begin(subject.kind, subject.key)

    def move(self, turn: Turn) -> Standing:
        """Carry out one more command, and store the result if that settles the try."""
        task, moves = self._task(turn.kind, turn.key), list(map(Move.parse, turn.played))
        if isinstance(turn.command, Undo):
            return _standing(task, moves[:-1])
        if task.judged(moves).stage != "open":
            raise IllegalMoveError(N_("This try is over."))
        if len(moves) == MOST_MOVES:
            raise IllegalMoveError(N_("A try can have at most {limit} moves."), limit=MOST_MOVES)
        frame = task.frame.after(moves)
        move = chosen_move(Game(Deal(frame.position.rules, ()), (frame,)), turn.command)
        standing = _standing(task, [*moves, move])
        if standing.judged.stage in {"solved", "failed"}:
            is_right = standing.judged.stage == "solved"
            task.record(self.player.saves, self._clock(turn), is_right=is_right)
        return standing

    def answer(self, subject: Subject) -> Answer:
        """Show an answer. To ask for it before finding one counts as a miss."""
        task = self._task(subject.kind, subject.key)
        if task.judged(list(map(Move.parse, subject.played))).stage == "open":
            task.record(self.player.saves, self._clock(subject), is_right=False)
        stretches, frames, _ = list[Stretch](), [task.frame], self.words.translate
        # Looking through a stock that comes round again is free, so its cards may be named.
        draws_bind = is_real(task.frame.position, DRAW)
        plans = list(explain_line(task.frame, task.answer, sees_all=not draws_bind))
        for plan in plans:
            waits = draws_bind and not stretches and plan.moves == [DRAW]
            words = advice_in_words(task.frame, [DRAW], _) if waits else plan.in_words(_)
            if plan is plans[-1] and task.ending:
                words = f"{replace(plan, gain=None, aim=None).in_words(_)} {task.ending}"
            stretches.append(Stretch(words, shown_steps(plan)))
            for step in plan.steps:
                frames.append(frames[-1].after(step.moves))
        sights = [_sight(task, frame, step) for step, frame in enumerate(frames)]
        return Answer(stretches, task.remark, sights)

    def record(self, subject: Subject, *, is_right: bool) -> None:
        """Store a result. Only a first one counts."""
        task = self._task(subject.kind, subject.key)
        task.record(self.player.saves, self._clock(subject), is_right=is_right)

    def hearing(self, subject: Subject) -> "Hearing":
        """Get a try at a lesson ready for the coach."""
        task, moves = self._task(subject.kind, subject.key), list(map(Move.parse, subject.played))
        if not isinstance(task, LessonTask) or task.judged(moves).stage != "ready":
            raise KabalError(N_("There is nothing for the coach to judge yet."))
        task.frame.after(moves)
        return Hearing(subject, task, moves)

    def _begin(self, kind: Kind, key: str) -> Exercise:
        task = self._task(kind, key)
        rules = task.frame.position.rules
        about = [self._name(rules), *task.about]
        return Exercise(
            kind,
            key,
            rules.game,
            about,
            task.goal,
            task.may_draw,
            task.wanted,
            task.mistake,
            _standing(task, []),
        )

    def _task(self, kind: Kind, key: str) -> Task:
        if kind == "puzzle":
            return PuzzleTask(load(key), self.words)
        return LessonTask(lessons.find(self.player.saves, key), self.words)

    def _clock(self, asked: Dated) -> Clock:
        return self.player.clock.on(asked.today)

    def _name(self, rules: Rules) -> str:
        kind = KINDS[rules.game]
        title, *rest = map(self.words.translate, (kind.title, *kind.choices_in(rules)))
        return ", ".join([title, *map(str.lower, rest)])


@dataclass(frozen=True)
class Hearing:
    """A try at a lesson that waits for its verdict."""

    subject: Subject
    task: LessonTask
    moves: list[Move]

    async def judge(
        self, searches: Searches, save: Callable[[Callable[[Player], None]], Awaitable[None]]
    ) -> AsyncGenerator[object]:
        """Yield what the search waits for, and then the verdict. Closing this cancels it."""
        frame, moment = self.task.frame, self.task.lesson.moment
        job = partial(jobs.weigh_try, frame, moment, self.moves)
        async with aclosing(searches("long", frame.position.rules, job)) as answers:
            async for answer in answers:
                if not isinstance(answer, Try):
                    yield answer
                    continue
                # The verdict is good even if it cannot be stored.
                with suppress(KabalError):
                    await save(partial(self._record, is_right=answer.is_right))
                yield self.task.verdict(answer)

    def _record(self, player: Player, *, is_right: bool) -> None:
        Exercises(player, self.task.words).record(self.subject, is_right=is_right)


def _standing(task: Task, moves: Sequence[Move]) -> Standing:
    judged = task.judged(moves)
    return Standing(
        list(map(str, moves)), _sight(task, task.frame.after(moves), len(moves)), judged
    )


def _sight(task: Task, frame: Frame, step: int) -> Sight:
    """The status is left at "playing", as a dead end or a certain win would be a clue."""
    position = frame.position
    view = GameView(view_table(position), "playing", step, step, frame.move_count)
    view.table.stock.open &= task.may_draw
    # A puzzle shows the covered cards, and they must not look free.
    view.table.dims_locked |= bool(position.rules.covered) and not any(position.hidden)
    return Sight(view, list(map(str, reversed(position.stock))) if frame.stock_seen else [])
