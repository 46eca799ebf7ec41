"""Everything the page needs to show a player's game."""

from dataclasses import dataclass

from kabal.app.options import Options
from kabal.app.records import Loaded
from kabal.engine.scoring import PENALTY_POINTS, PENALTY_SECONDS, Scoring, score
from kabal.games import settings_of
from kabal.games.catalogue import Grade, grade_of
from kabal.play.view import GameView, view_game


@dataclass(frozen=True, slots=True)
class ScoreView:
    """The score's parts, and how the clock will change them until the next answer."""

    points: int
    time_penalty: int
    time_bonus: int
    penalty_points: int
    penalty_seconds: int


@dataclass(frozen=True, slots=True)
class State:
    """A game on the table."""

    id: str
    revision: int
    number: int | None
    grade: Grade | None
    """Only a deal that is proven winnable has one."""
    day: str | None
    """The date whose deal of the day this is."""
    settings: dict[str, int]
    view: GameView
    scoring: Scoring
    """The one in force: the game's own, or else the player's option."""
    score: ScoreView
    helped: bool
    """Help that sees every card was used on this deal. A move that does not win may miss it."""
    elapsed_ms: int
    options: Options


def state_of(loaded: Loaded, options: Options, *, helped: bool = False) -> State:
    """Describe a stored game as its player sees it."""
    record, game = loaded
    scoring = record.scoring or options.scoring
    parts = score(game.frame.points, scoring, record.elapsed_ms // 1000, won=game.is_won)
    return State(
        id=record.id,
        revision=record.revision,
        number=record.number,
        grade=grade_of(game.deal.rules, record.number),
        day=record.day,
        settings=settings_of(game.deal.rules),
        view=view_game(game),
        scoring=scoring,
        helped=helped,
        score=ScoreView(
            *parts,
            penalty_points=PENALTY_POINTS if scoring == "timed" else 0,
            penalty_seconds=PENALTY_SECONDS,
        ),
        elapsed_ms=record.elapsed_ms,
        options=options,
    )
