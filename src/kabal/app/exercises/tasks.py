"""What sets a puzzle apart from a lesson: what is asked, how it is judged, and what is stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kabal.app import lessons, puzzling
from kabal.app.clock import Clock
from kabal.app.exercises.forms import Judged, Stage
from kabal.app.lesson_text import Lesson
from kabal.app.saves import Saves
from kabal.coach.explaining.steps import steps_of
from kabal.coach.hints import Arrow
from kabal.coach.tries import Try, is_whole_try
from kabal.engine.errors import N_
from kabal.engine.notation import Move
from kabal.play.game import Frame
from kabal.puzzles.judging import State, judge
from kabal.puzzles.puzzle import GRADES, THEME_TITLES, Puzzle

_STAGES: dict[State, Stage] = {"going": "open", "solved": "solved", "failed": "failed"}


@dataclass(frozen=True)
class Words:
    """The player's language."""

    translate: Callable[..., str]
    count: Callable[[str, str, int], str]
    """Translates a message in the form that a number takes."""


@dataclass(frozen=True)
class PuzzleTask:
    """A goal to reach, which the rules alone can judge."""

    puzzle: Puzzle
    words: Words
    mistake = None

    @property
    def frame(self) -> Frame:
        """The table at the start."""
        return Frame(self.puzzle.start, "", 0, 0, self.puzzle.stock_seen, frozenset())

    @property
    def may_draw(self) -> bool:
        """Whether the stock has a part in it."""
        return self.puzzle.stock_seen

    @property
    def about(self) -> list[str]:
        """Its theme and grade."""
        _ = self.words.translate
        grade = _("Grade {grade} of {top}", grade=self.puzzle.grade, top=GRADES[-1])
        return [_(THEME_TITLES[self.puzzle.theme]), grade]

    @property
    def goal(self) -> str:
        """What is asked."""
        return self.puzzle.goal(self.words.translate, self.words.count)

    @property
    def answer(self) -> Sequence[Move]:
        """One right answer, and the moves that show why."""
        return self.puzzle.solution + self.puzzle.sequel

    @property
    def remark(self) -> str:
        """What the answer achieves."""
        if self.puzzle.limit is None:
            return self.words.translate(N_("After any other first move, the game gets stuck."))
        return ""

    def judged(self, moves: Sequence[Move]) -> Judged:
        """Judge a try, or raise `IllegalMoveError`."""
        state, _, left, reason = judge(self.puzzle, moves)
        if reason or left is None:
            reason = reason or N_("You may draw as often as you like.")
            return Judged(_STAGES[state], self.words.translate(reason))
        ngettext = self.words.count
        says = ngettext("{count} move left.", "{count} moves left.", left)
        if self.puzzle.start.stock and not (moves or self.may_draw):
            says += " " + self.words.translate(N_("The stock is not used."))
        return Judged("open", says)

    def record(self, saves: Saves, clock: Clock, *, is_right: bool) -> None:
        """Store a result."""
        puzzling.record(saves, clock, self.puzzle.id, solved=is_right)


@dataclass(frozen=True)
class LessonTask:
    """A better move to find, which it takes a search to judge."""

    lesson: Lesson
    words: Words
    may_draw = True

    @property
    def frame(self) -> Frame:
        """The table before the mistake."""
        return self.lesson.frame

    @property
    def mistake(self) -> Arrow:
        """The move that was made in the game."""
        return Arrow.of(self.frame.position, self.lesson.moment.worse_move)

    @property
    def about(self) -> list[str]:
        """Where in the game it was."""
        _ = self.words.translate
        return [_("Move {number} of your game", number=self.frame.move_count + 1)]

    @property
    def goal(self) -> str:
        """What was played, and what is asked."""
        _ = self.words.translate
        (step,) = steps_of(self.frame, [self.lesson.moment.worse_move])
        if step.is_draw or step.card is None:
            has_waste = step.before.rules.has_waste
            played = _("You drew from the stock.") if has_waste else _("You dealt a new row.")
        elif step.is_pair:
            card, base = (each.label for each in step.taken)
            played = _("You paired {card} with {base}.", card=card, base=base)
        elif step.goes_in_cell:
            played = _("You put {card} in a free cell.", card=step.card.label)
        elif step.goes_up and not step.before.rules.builds_down:
            played = _("You removed {card}.", card=step.card.label)
        elif step.goes_up:
            played = _("You sent {card} up.", card=step.card.label)
        elif step.base:
            played = _("You put {card} on {base}.", card=step.card.label, base=step.base.label)
        else:
            played = _("You put {card} in the gap.", card=step.card.label)
        return " ".join([played, _("Find a better move.")])

    @property
    def answer(self) -> Sequence[Move]:
        """The coach's line."""
        return self.lesson.moment.better_moves

    @property
    def remark(self) -> str:
        """What was wrong with the move in the game."""
        _, moment = self.words.translate, self.lesson.moment
        was, now = round(100 * moment.better_chance), round(100 * moment.worse_chance)
        cost = _("In the game, your move cut the chance from {was}% to {now}%.", was=was, now=now)
        if (was, now) == (100, 0):
            cost = _("In the game, your move threw the win away.")
        return f"{cost} {moment.cause_in_words(self.frame, _)}".strip()

    def judged(self, moves: Sequence[Move]) -> Judged:
        """Say whether a try is ready for the coach."""
        if is_whole_try(self.frame, self.lesson.moment, moves):
            return Judged("ready", self.words.translate(N_("The coach is thinking …")))
        says = Try("unfinished", tuple(moves)).in_words(self.frame, self.words.translate)
        return Judged("open", says if moves else "")

    def verdict(self, tried: Try) -> Judged:
        """Put the coach's verdict in words."""
        says = tried.in_words(self.frame, self.words.translate)
        return (
            Judged("solved", f"{says} {self.remark}") if tried.is_right else Judged("failed", says)
        )

    def record(self, saves: Saves, clock: Clock, *, is_right: bool) -> None:
        """Store a result."""
        lessons.record_try(saves, clock, self.lesson.key, is_right=is_right)


Task = PuzzleTask | LessonTask
