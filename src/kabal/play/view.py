"""What a player may see and do. Nothing here depends on which cards are face down."""

from collections import defaultdict
from dataclasses import dataclass
from math import ceil
from operator import sub
from typing import Literal

from kabal.engine.cards import CODES, RANKS
from kabal.engine.legality import legal_moves
from kabal.engine.notation import COLUMN_NAMES, DRAW, STOCK, WASTE, Move
from kabal.engine.piles import EMPTY, PileRules
from kabal.engine.position import Position
from kabal.engine.rules import Rules
from kabal.play.assist import can_finish, moved_card, tap_move
from kabal.play.game import Game, way_out

Status = Literal["playing", "finishable", "stuck", "won"]

_ROOM_LEAP = 5

# Some thirty views are made for each move, and frozen ones take three times as long.


@dataclass(slots=True)
class PileView:
    """A pile from bottom to top. Only the cards past the face-down ones have a face."""

    name: str
    cards: list[int]
    faces: list[str]
    liftable: int
    """How many cards at the top can be picked up."""
    takes: str
    """The rank that the empty place asks for, if it asks for one."""


@dataclass(slots=True)
class CardMoves:
    """Where a card may be put, and where a tap sends it."""

    targets: list[str]
    tap: str | None


@dataclass(slots=True)
class StockView:
    """What a click on the stock does, so that the page can show it at once."""

    open: bool
    targets: list[str]
    """One pile for each card that a click turns."""
    refills: bool
    passes_left: int | None = None
    """Those that are not over yet, where the player has to count them."""


@dataclass(slots=True)
class TableView:
    """The cards and their legal moves."""

    variant: str
    """The key of the rules, which say where each pile lies."""
    piles: list[PileView]
    moves: dict[int, CardMoves]
    stock: StockView
    longest_column: tuple[int, int]
    """Face-down and face-up cards that the layout should leave room for."""
    dims_locked: bool
    """Whether to dim the cards in the field that cannot be picked up."""
    in_a_row: int = 0
    """The cards played since the last draw, where that scores."""


@dataclass(slots=True)
class GameView:
    """The table, and how the game stands."""

    table: TableView
    status: Status
    step: int
    steps: int
    move_count: int
    way_out: int | None = None
    """At a dead end, the step to go back to: before the idle moves and the one that led there."""


def view_game(game: Game) -> GameView:
    """Describe a game as its player sees it."""
    status, table = _status(game), view_table(game.position)
    if game.position.rules.points.in_a_row:
        table.in_a_row = game.frame.in_a_row
    return GameView(
        table=table,
        status=status,
        step=game.cursor,
        steps=len(game.frames) - 1,
        move_count=game.frame.move_count,
        way_out=way_out(game) if status == "stuck" else None,
    )


def view_table(position: Position) -> TableView:
    """Describe a position as a player sees it."""
    rules, is_won = position.rules, position.is_won
    legal = [] if is_won else legal_moves(position)
    by_card: dict[int, list[Move]] = defaultdict(list)
    for move in legal:
        if move != DRAW:
            by_card[moved_card(position, move).serial].append(move)
    return TableView(
        variant=rules.key,
        piles=[
            PileView(
                name=name,
                cards=[card.serial for card in cards],
                faces=[CODES[card.suit][card.rank] for card in cards[position.face_down(name) :]],
                liftable=0 if is_won else position.liftable(name),
                takes=_takes(rules.pile[name]),
            )
            for name, cards in position.piles()
        ],
        moves={serial: _card_moves(position, moves) for serial, moves in by_card.items()},
        stock=StockView(
            open=DRAW in legal,
            targets=_draw_targets(position),
            refills=position.may_turn_over,
            passes_left=position.passes_left if _counts_passes(rules) else None,
        ),
        longest_column=_longest_column(position),
        dims_locked=dims_locked(rules),
    )


def dims_locked(rules: Rules) -> bool:
    """Whether a card can look ready to move and yet not be, which is easy to miss."""
    return not rules.dealt_face_down if rules.covered else rules.run is not rules.build


def _counts_passes(rules: Rules) -> bool:
    """One pass needs no count, unless the game is also played with more."""
    return rules.passes != 1 or "passes" in dict(rules.settings)


def _status(game: Game) -> Status:
    if game.is_won:
        return "won"
    if can_finish(game.frame):
        return "finishable"
    return "stuck" if game.is_dead_end else "playing"


def _longest_column(position: Position) -> tuple[int, int]:
    """Allow for a whole run with rows dealt on it. Grow in leaps, so cards seldom resize."""
    rules = position.rules
    if not any(pile.fan == "down" for pile in rules.piles):
        return 0, 1
    usual = rules.top_rank + (0 if rules.draw else _ROOM_LEAP)
    face_down = max(rules.columns) - 1
    if position.cells:
        # Runs are built on the cards as they were dealt, and those lie face up.
        face_down, usual = 0, usual + 2
    face_up = max(map(sub, map(len, position.columns), position.hidden))
    leaps = max(0, ceil((face_up - usual) / _ROOM_LEAP))
    return face_down, usual + leaps * _ROOM_LEAP


def _draw_targets(position: Position) -> list[str]:
    rules = position.rules
    if STOCK not in rules.pile or not (position.stock or rules.turning_over_draws):
        return []
    return [WASTE] * rules.draw or list(COLUMN_NAMES[: len(rules.columns)])


def _card_moves(position: Position, moves: list[Move]) -> CardMoves:
    tap = tap_move(position, moves)
    return CardMoves([move.target for move in moves], tap.target if tap else None)


def _takes(pile: PileRules) -> str:
    first = pile.takes.ranks[EMPTY]
    return RANKS[first[0] - 1] if len(first) == 1 else ""
