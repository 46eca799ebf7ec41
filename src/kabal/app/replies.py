"""Everything the page needs to show a player's game, and to tell them about it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from kabal.app.links import Challenge
from kabal.app.options import Options
from kabal.app.records import Loaded, fingerprint_of
from kabal.app.vegas import points_in
from kabal.engine.errors import KabalError
from kabal.engine.scoring import PENALTY_POINTS, PENALTY_SECONDS, Scoring, score
from kabal.games import settings_of
from kabal.games.catalogue import Grade, grade_of, par_of
from kabal.play.view import GameView, TableView, view_game, view_table

Message = TypeVar("Message")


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
    fingerprint: int
    """The same in every game of this deal, also where a rule is lifted."""
    grade: Grade | None
    """Only a deal that is proven winnable has one."""
    par: int | None
    """The moves in the shortest known win of such a deal."""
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


@dataclass(frozen=True, slots=True)
class Reply(Generic[Message]):
    """The game as it now stands, and what to tell the player."""

    state: State
    previous: TableView | None
    """The table that Undo leads to, if the page may not have it."""
    stale: bool
    """The request built on an older state than the stored one, and was not carried out."""
    set_aside: str | None
    """The unfinished game that had to leave the table."""
    messages: list[Message]
    challenge: Challenge | None = None
    """What the link that was just opened asks to have beaten. Only the page remembers it."""

    def explained(self, explain: Callable[[Message], str]) -> "Reply[str]":
        """Put the messages in words."""
        messages = list(map(explain, self.messages))
        return Reply(
            self.state, self.previous, self.stale, self.set_aside, messages, self.challenge
        )


def reply_of(
    loaded: Loaded,
    options: Options,
    messages: list[KabalError],
    *,
    helped: bool,
    with_previous: bool,
) -> Reply[KabalError]:
    """Describe a stored game as its player sees it."""
    game = loaded.game
    previous = view_table(game.undo().position) if with_previous and game.can_undo else None
    state = _state(loaded, options, helped)
    return Reply(state, previous, stale=False, set_aside=None, messages=messages)


def _state(loaded: Loaded, options: Options, helped: bool) -> State:
    record, game = loaded
    scoring = record.scoring or options.scoring
    points = points_in(record) if scoring == "vegas" else game.frame.points
    parts = score(points, scoring, record.elapsed_ms // 1000, won=game.is_won)
    return State(
        id=record.id,
        revision=record.revision,
        number=record.number,
        fingerprint=fingerprint_of(game.deal.rules, record.cards),
        grade=grade_of(game.deal.rules, record.number),
        par=par_of(game.deal.rules, record.number),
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
