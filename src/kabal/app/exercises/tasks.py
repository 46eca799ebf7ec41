"""What sets a puzzle apart from a lesson: what is asked, how it is judged, and what is stored."""

from collections.abc import Callable, Iterator, Sequence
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
from kabal.puzzles.goals import THEME_TITLES
from kabal.puzzles.judging import State, judge
from kabal.puzzles.puzzle import GRADES, Puzzle

_STAGES: dict[State, Stage] = {"going": "open", "solved": "solved", "failed": "failed"}
_ENDS_AS_A_HINT = {"turn", "gap", "run", "only", "win"}


@dataclass(frozen=True)
class Words:
    """The player's language."""

    translate: Callable[..., str]
    count: Callable[..., str]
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
        return self.puzzle.in_words(self.words.translate, self.words.count)

    @property
    def wanted(self) -> int | None:
        """The serial of the card that the goal names."""
        card = self.puzzle.goal.card
        return card.serial if card else None

    @property
    def answer(self) -> Sequence[Move]:
        """One right answer, and the moves that show why."""
        return self.puzzle.solution + self.puzzle.sequel

    @property
    def remark(self) -> str:
        """What the answer achieves."""
        if self.puzzle.theme == "only":
            return self.words.translate(N_("After any other first move, the game gets stuck."))
        return ""

    @property
    def ending(self) -> str:
        """What the last move achieves, where a hint would name another gain."""
        return "" if self.puzzle.theme in _ENDS_AS_A_HINT else self.judged(self.answer).says

    def judged(self, moves: Sequence[Move]) -> Judged:
        """Judge a try, or raise `IllegalMoveError`."""
        state, position, left, reason = judge(self.puzzle, moves)
        goal, _, ngettext = self.puzzle.goal, self.words.translate, self.words.count
        done, card = goal.progress(position), goal.card.label if goal.card else ""
        if reason:
            return Judged(
                _STAGES[state], _(reason, card=card, done=max(0, done), needed=goal.needed)
            )
        says = [] if moves and goal.theme != "only" else list(map(_, self._terms()))
        if left:
            says.insert(0, ngettext("{count} move left.", "{count} moves left.", left))
        elif moves and goal.needed > 1:
            says.append(ngettext("{count} card to go.", "{count} cards to go.", goal.needed - done))
        return Judged("open", " ".join(says))

    def _terms(self) -> Iterator[str]:
        """Say how the puzzle differs from a game."""
        start = self.puzzle.start
        if start.rules.covered and start.rules.dealt_face_down:
            yield N_("The covered cards are shown.")
        if self.puzzle.theme == "only":
            yield N_("You may draw as often as you like.")
        elif self.may_draw and start.rules.passes != 1:
            yield N_("This is the last pass through the stock.")
        elif start.stock and not self.may_draw:
            yield N_("The stock is not used.")

    def record(self, saves: Saves, clock: Clock, *, is_right: bool) -> None:
        """Store a result."""
        puzzling.record(saves, clock, self.puzzle.id, solved=is_right)


@dataclass(frozen=True)
class LessonTask:
    """A better move to find, which it takes a search to judge."""

    lesson: Lesson
    words: Words
    may_draw = True
    wanted = None
    ending = ""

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
