"""What the page asks for. A host builds these from JSON with `reading.read`."""

from dataclasses import dataclass
from typing import Annotated, Literal

from kabal.app.reading import Limits
from kabal.app.saves import Day, Identifier
from kabal.engine.deals import LONGEST_DEAL_TEXT
from kabal.engine.scoring import Scoring
from kabal.play.commands import MOST_MOVES, Command

MOST_COMMANDS = 100

Natural = Annotated[int, Limits(minimum=0)]
Shared = Literal["deal", "challenge", "game"]


@dataclass(frozen=True, kw_only=True)
class Dated:
    """Tells the player's date, which a server does not know."""

    today: Day | None = None


@dataclass(frozen=True, kw_only=True)
class OpenGame:
    """Asks for a game, spelled as a link's query: ``draw=3&deal=7``."""

    query: Annotated[str, Limits(maxLength=LONGEST_DEAL_TEXT)] = ""


@dataclass(frozen=True, kw_only=True)
class NewGame(OpenGame):
    """Asks for another game than the one on the table."""

    replaces: Identifier
    replay: bool = False


@dataclass(frozen=True, kw_only=True)
class ResumeGame:
    """Asks to go on with an earlier game."""

    game_id: Identifier
    replaces: Identifier | None = None


@dataclass(frozen=True, kw_only=True)
class ChooseScoring:
    """Asks for another scoring at one table."""

    scoring: Scoring
    replaces: Identifier
    """The game that makes way, if it cannot be scored like that."""


@dataclass(frozen=True, kw_only=True)
class Question:
    """Names a game as the player sees it."""

    game_id: Identifier
    revision: Natural


@dataclass(frozen=True, kw_only=True)
class PlayOn:
    """Asks to take a game up at one of its steps."""

    game_id: Identifier
    step: Annotated[int, Limits(minimum=0, maximum=MOST_MOVES)]


@dataclass(frozen=True, kw_only=True)
class Linked:
    """Names a game by the query of the link that holds it."""

    query: str


@dataclass(frozen=True, kw_only=True)
class LinkedSteps(Linked):
    """Asks for such a game's steps."""

    first: Natural = 0


@dataclass(frozen=True, kw_only=True)
class Watched:
    """Says that the player has stepped through a link to a game of this one's deal."""

    game_id: Identifier


@dataclass(frozen=True, kw_only=True)
class Batch:
    """Commands in the order they were given. An empty batch saves the clock."""

    id: Identifier
    game_id: Identifier
    revision: Natural
    """The revision that the player was looking at."""
    elapsed_ms: Natural = 0
    commands: Annotated[list[Command], Limits(maxItems=MOST_COMMANDS)]

    @property
    def leaps(self) -> bool:
        """Whether the page may lack the table that Undo leads to afterwards."""
        goes_back = any(command.action in {"undo", "jump"} for command in self.commands)
        return goes_back or len(self.commands) > 1
