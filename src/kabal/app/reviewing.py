"""A review as the page gets it: each marked move in the player's words, with the other line."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Literal

from kabal.app.coaching import Step
from kabal.coach import review
from kabal.coach.explaining.steps import steps_of
from kabal.coach.lines import is_all_known, is_real
from kabal.coach.moments import Judged, Moment
from kabal.coach.review_words import (
    advice_in_words,
    cause_in_words,
    hidden_in_words,
    temptation_in_words,
)
from kabal.engine.errors import N_
from kabal.engine.notation import DRAW, Move
from kabal.play.game import Frame, Game
from kabal.play.view import view_table

Mark = Literal["mistake", "risky", "unclear", "bad luck", "good find", "way on"]

_FATAL: dict[Judged, str] = {
    "mistake": N_("A mistake."),
    "bad luck": N_("Bad luck: from the cards you had seen, it was a sound move."),
    "unclear": N_("The coach cannot tell if it was a mistake or bad luck."),
}
_HINTED = N_("A mistake, though a hint would have made it too.")
_TITLES: dict[Mark, str] = {
    "risky": N_("Move {number} was risky."),
    "mistake": N_("Move {number} was a mistake."),
    "unclear": N_("Move {number} was probably not the best."),
    "bad luck": N_("Move {number} brought bad luck."),
    "good find": N_("Move {number} was a good find."),
}
_OWN_WAY = N_("Your way: {advice}")
_WAITED = N_("You did well to wait at move {number}.")
_ABOUT_ANOTHER = {
    _FATAL["bad luck"]: N_("Bad luck: from the cards in sight, it was a sound move."),
    _OWN_WAY: N_("As played: {advice}"),
    _WAITED: N_("It was wise to wait at move {number}."),
}


@dataclass(frozen=True, slots=True)
class Story:
    """What there is to say at a step, and a line to step through beside the player's own."""

    step: int
    mark: Mark
    fatal: bool
    title: str
    words: str
    advice: str = ""
    line: list[Step] = field(default_factory=list)
    """From the step on. A run of draws is one step in it."""
    own_chance: float | None = None
    line_chance: float | None = None


@dataclass(frozen=True, slots=True)
class Review(review.Review):
    """The findings, with their stories in the order of their steps."""

    stories: list[Story] = field(default_factory=list)
    no_luck: bool = False
    """Whether every card was in sight from the deal on, so that a step is won or lost."""


class Teller:
    """Tells one game's ever fuller reviews, and words each finding only once."""

    def __init__(self, game: Game, translate: Callable[..., str]) -> None:
        self._game, self._translate = game, translate
        self._told: dict[Moment | str, Story] = {}

    def told(self, found: review.Review) -> Review:
        """Add the stories to a review."""
        for moment in found.moments:
            if moment not in self._told:
                self._told[moment] = story_of(self._game, moment, self._translate)
        stories = {moment.step: self._told[moment] for moment in found.moments}
        if found.way_on and found.last_winnable is not None and found.last_winnable not in stories:
            if found.way_on not in self._told:
                self._told[found.way_on] = self._way_on(found.last_winnable, found.way_on)
            stories[found.last_winnable] = self._told[found.way_on]
        known = {each.name: getattr(found, each.name) for each in fields(found)}
        no_luck = is_all_known(self._game.frames[0])
        return Review(**known, stories=[stories[step] for step in sorted(stories)], no_luck=no_luck)

    def _way_on(self, step: int, spelling: str) -> Story:
        frame, line = self._game.frames[step], list(map(Move.parse, spelling.split()))
        _ = self._translate
        title, words = _("Here the game could still be won."), ""
        if step == self._game.cursor:
            title, words = _("This game can still be won."), _("No move has spoilt it.")
        advice = _("To win: {advice}", advice=advice_in_words(frame, line, _))
        return Story(step, "way on", False, title, words, advice, _steps(frame, line))


def about_another(translate: Callable[..., str]) -> Callable[..., str]:
    """Word a review for someone who did not play the game."""
    return lambda message, **values: translate(_ABOUT_ANOTHER.get(message, message), **values)


def story_of(game: Game, moment: Moment, _: Callable[..., str]) -> Story:
    """Put a moment in words."""
    frame, line = game.frames[moment.step], moment.better_moves
    chances = moment.worse_chance, moment.better_chance
    advice = advice_in_words(frame, line, _, moment.worse_move) if line else ""
    # Advice that names the card says itself what moving it gains.
    spoilt = replace(moment.cause, turns=False) if moment.cause.needed in advice else moment.cause
    cause = cause_in_words(frame.position, moment.worse_move, spoilt, _)
    if moment.verdict == "good find":
        words = [temptation_in_words(frame, moment.worse_move, _), cause]
        advice = _(_OWN_WAY, advice=advice)
        line, chances = [moment.worse_move], chances[::-1]
    elif not line:
        words = [_unlucky_cards(frame, moment, _)]
    elif moment.fatal:
        verdict = _HINTED if moment.hinted else _FATAL[moment.verdict]
        words = [_(verdict), cause]
        if moment.hidden is not None:
            words.append(hidden_in_words(frame.position, moment.hidden, moment.cause, _))
        advice = _("To win: {advice}", advice=advice)
    else:
        words, advice = [cause], _("Better: {advice}", advice=advice)
    mark: Mark = "risky" if moment.is_lesson and game.is_won else moment.verdict
    title = _(_title(moment, mark), number=frame.move_count + 1)
    said, steps = " ".join(filter(None, words)), _steps(frame, line) if line else []
    return Story(moment.step, mark, moment.fatal, title, said, advice, steps, *chances)


def _title(moment: Moment, mark: Mark) -> str:
    if moment.fatal:
        return N_("Move {number} lost the game.")
    if moment.verdict == "good find" and moment.better_moves[0] == DRAW:
        return _WAITED
    return _TITLES[mark]


def _unlucky_cards(frame: Frame, moment: Moment, _: Callable[..., str]) -> str:
    fall = {"was": round(100 * moment.better_chance), "now": round(100 * moment.worse_chance)}
    if moment.hidden is None and frame.position.rules.has_waste:
        return _("The new cards cut the chance from {was}% to {now}%.", **fall)
    if moment.hidden is None:
        return _("The new row cut the chance from {was}% to {now}%.", **fall)
    name, size = frame.position.find(moment.hidden)
    card = frame.position.pile(name)[-size].label
    return _(
        "The new card was {card}, and the chance fell from {was}% to {now}%.", card=card, **fall
    )


def _steps(frame: Frame, line: list[Move]) -> list[Step]:
    end = frame.after(line)
    if not is_real(frame.position, DRAW):
        frame = frame._replace(stock_seen=True)
    steps = [
        Step(view_table(each.before), each.frame.move_count, each.arrow)
        for each in steps_of(frame, line)
    ]
    return [*steps, Step(view_table(end.position), end.move_count, None)]
